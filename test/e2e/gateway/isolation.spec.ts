import { Ajv2020 } from 'ajv/dist/2020.js';
import {
  eventually,
  type Malote,
  type Merchant,
  type Receiver,
  startMalote,
  startReceiver,
} from '../../support/index.js';
import { expectRefusal } from './refusals.js';

const MARK = 'only-the-owner';

let malote: Malote;
let receiver: Receiver;
let owner: Merchant;
let stranger: Merchant;
let document;
/** The owner's things, by the collection that holds each. */
let ids: Record<string, string>;

beforeAll(async () => {
  [malote, receiver] = await Promise.all([startMalote({ env: { MALOTE_READS_PER_SECOND: '10000' } }), startReceiver()]);
  [owner, stranger] = await Promise.all([malote.newMerchant({ name: MARK }), malote.newMerchant()]);
  document = (await stranger.get('/openapi.json')).json;

  await owner.newMerchant({ name: MARK });
  await owner.put('/v1/webhooks/event-types/owned.type', { description: MARK });
  await owner.put('/v1/subjects/u1/consent', { [MARK]: 'denied' });
  const endpoint = await owner.newEndpoint(`${receiver.url}/${MARK}`);
  const event = await owner.publish({ data: MARK, tags: [MARK], subjectId: 'u1' });
  const [dispatch] = await eventually(async () => {
    const { status, dispatches } = (await owner.get(`/v1/webhooks/events/${event.id}`)).json;
    return status === 'delivered' && dispatches;
  });
  const replay = (await owner.post('/v1/webhooks/replays', { filter: { type: 'order.paid' } })).json;
  await eventually(async () => (await owner.get(`/v1/webhooks/replays/${replay.id}`)).json.status === 'completed');
  const key = (await owner.post('/v1/keys', { name: MARK })).json;
  ids = {
    endpoints: endpoint.id,
    events: event.id,
    dispatches: dispatch.id,
    replays: replay.id,
    keys: key.id,
    'event-types': 'owned.type',
    subjects: 'u1',
  };
});
afterAll(() => Promise.all([malote.close(), receiver.close()]));

const operations = () =>
  Object.entries<object>(document.paths).flatMap(([template, item]) =>
    Object.entries(item).map(([method, operation]) => ({ template, method: method.toUpperCase(), ...operation })),
  );

/** Valid calls, so that a refusal is for the caller and not for the body. `id` gives what stands for each of the owner's ids. */
function callOf({ template, method, operationId, parameters }, id: (collection: string) => string) {
  const bodies = {
    createMerchant: { name: 'Mine' },
    createEndpoint: { endpoint: receiver.url, events: ['nothing'] },
    replaceEndpoint: { endpoint: receiver.url, events: ['*'] },
    updateEndpoint: { paused: true },
    rollBackEndpoint: { version: 1 },
    createEventType: { name: 'my.type' },
    setSubjectConsent: { [MARK.toUpperCase()]: 'granted' },
    publishEvent: { type: 'order.paid', data: 1 },
    publishEventBatch: { events: [{ type: 'order.paid', data: 1 }] },
    createReplay: { filter: {}, endpointId: id('endpoints') },
    previewEvent: { eventId: id('events') },
  };
  const path = template.replace(/([\w-]+)\/\{\w+\}/g, (_, collection) => `${collection}/${id(collection)}`);
  const query = new URLSearchParams();
  for (const { name, required, in: place } of parameters) {
    if (name === 'subaccounts') query.set(name, 'true');
    else if (place === 'query' && required) query.set(name, id(name.replace(/id$/i, 's')));
  }
  return [method, `${path}?${query}`, bodies[operationId]] as const;
}

async function ownersView() {
  const reads = operations().filter(({ method, template }) => method === 'GET' && !/analytics|preview/.test(template));
  return Promise.all(
    reads.map(async (read) => [read.template, (await owner.request(...callOf(read, (name) => ids[name]))).text]),
  );
}

describe("with another merchant's key", () => {
  it('every route reveals and changes nothing', async () => {
    const before = await ownersView();
    const requestCount = receiver.requests.length;
    const unknownId = (collection: string) => ids[collection].replace(/[\da-f]{8}$/, '00000000');
    const ownerIds = [owner.merchantId, ...Object.values(ids).filter((id) => id.includes('_'))];

    for (const operation of operations()) {
      const call = callOf(operation, (collection) => ids[collection]);
      const answer = await stranger.request(...call);
      const name = `${operation.method} ${operation.template}`;
      expect(`${name} ${answer.status}`).toMatch(/ (2..|404)$/);
      for (const secret of [MARK, ...ownerIds]) expect(`${name} ${answer.text}`).not.toContain(secret);
      if (ownerIds.some((id) => JSON.stringify(call).includes(id))) {
        expectRefusal(answer, 'notFound');
        expect(answer.text).toBe((await stranger.request(...callOf(operation, unknownId))).text);
      }
      const acting = await stranger.request(...call, { 'x-selectwin-account': owner.merchantId });
      expectRefusal(acting, 'actingAccountInvalid');
    }
    expect(await ownersView()).toEqual(before);
    expect(receiver.requests).toHaveLength(requestCount);
  });
});

describe('every route', () => {
  it('needs a key, with the scope that the document names', async () => {
    const scopes = (await owner.get('/v1/me')).json.scopes;
    for (const operation of operations()) {
      const call = callOf(operation, (collection) => ids[collection]);
      expectRefusal(await owner.withKey(undefined).request(...call), 'unauthorized');
      if (operation['x-scope'] === 'any') continue;
      const { apiKey } = (
        await owner.post('/v1/keys', { scopes: scopes.filter((scope) => scope !== operation['x-scope']) })
      ).json;
      expectRefusal(await owner.withKey(apiKey).request(...call), 'forbidden');
    }
  });

  it('that reads answers as the document says, with real deliveries to show', async () => {
    const ajv = new Ajv2020({ strict: false, validateFormats: false });
    for (const operation of operations().filter(({ method }) => method === 'GET')) {
      const { status, json } = await owner.request(...callOf(operation, (collection) => ids[collection]));
      expect(status).toBe(200);
      if (!json) continue;
      ajv.validate(
        { ...operation.responses[200].content['application/json'].schema, components: document.components },
        json,
      );
      expect([operation.operationId, ajv.errors]).toEqual([operation.operationId, null]);
    }
  });

  it('is documented with a name of its own, its answer and its errors', () => {
    const all = operations();
    expect(new Set(all.map(({ operationId }) => operationId)).size).toBe(all.length);
    for (const { operationId, summary, responses } of all) {
      const [status, success] = Object.entries<any>(responses)[0];
      const isDescribed = Boolean(summary && (status === '204' || success.content) && responses[400] && responses[503]);
      expect({ operationId, isDescribed }).toEqual({ operationId, isDescribed: true });
    }
  });
});

describe('/docs', () => {
  it('is served whole by the gateway', async () => {
    const { text } = await stranger.get('/docs');
    const sources = [...text.matchAll(/(?:src|href)=["']([^"'#]+)/g)].map(
      ([, source]) => new URL(source, `${malote.url}/docs`),
    );
    expect(sources.length).toBeGreaterThan(2);
    for (const { origin, pathname } of sources)
      expect([origin, (await stranger.get(pathname)).status]).toEqual([malote.url, 200]);
  });
});
