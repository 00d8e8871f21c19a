import { Webhook } from 'standardwebhooks';
import {
  eventually,
  type Malote,
  type Merchant,
  type Receiver,
  startMalote,
  startReceiver,
} from '../../support/index.js';
import { expectInvalid, expectRefusal } from './refusals.js';

const ENDPOINTS = '/v1/webhooks/endpoints';
const authorization = { type: 'Bearer', value: 'token-one' };

let malote: Malote;
let shop: Merchant;
let receiver: Receiver;

beforeAll(async () => void (malote = await startMalote({ env: { MALOTE_MAX_ENDPOINTS: '3' } })));
beforeEach(async () => void ([shop, receiver] = await Promise.all([malote.newMerchant(), startReceiver()])));
afterEach(() => receiver.close());
afterAll(() => malote.close());

async function make(fields = {}) {
  const endpoint = await shop.newEndpoint(receiver.url, fields);
  return { ...endpoint, path: `${ENDPOINTS}/${endpoint.id}` };
}

async function nextRequest() {
  const { id } = await shop.publish();
  return (await receiver.received(1, ({ headers }) => headers['webhook-id'] === id))[0];
}

function isSignedWith(secret: string, { text, headers }) {
  try {
    return Boolean(new Webhook(secret).verify(text, headers));
  } catch {
    return false;
  }
}

describe('a new endpoint', () => {
  it('has the defaults, and shows its secret once and its credentials never', async () => {
    const { path, secret, ...made } = await make({ authorization, headers: { 'x-key': 'header-one' } });
    expect(made).toMatchObject({
      kind: 'webhook',
      enabled: true,
      paused: false,
      timeoutSeconds: 15,
      maxConcurrency: 64,
      version: 1,
      health: { status: 'healthy' },
      waitingOn: null,
      backlog: 0,
    });
    expect((await shop.get(path)).json).toEqual(made);
    for (const shown of [path, ENDPOINTS, `${path}/versions`])
      expect((await shop.get(shown)).text).not.toMatch(/whsec_|token-one|header-one/);
    expect(isSignedWith(secret, await nextRequest())).toBe(true);
  });

  it('is refused with the field named', async () => {
    const cases: [object, string][] = [
      [{ endpoint: undefined }, 'endpoint'],
      [{ endpoint: 'shop.example/hooks' }, 'endpoint'],
      [{ events: undefined }, 'events'],
      ...[[], 'order.paid', ['order*'], ['*.paid'], [null]].map((events) => [{ events }, 'events']),
      ...['whsec_', 'whsec_ab!'].map((secret) => [{ secret }, 'secret']),
      ...[0, 61, '15'].map((timeoutSeconds) => [{ timeoutSeconds }, 'timeoutSeconds']),
      ...[[-1], Array(31).fill(1)].map((retrySchedule) => [{ retrySchedule }, 'retrySchedule']),
      ...[0, 1.5, 1001].map((maxConcurrency) => [{ maxConcurrency }, 'maxConcurrency']),
      [{ rateLimit: 0 }, 'rateLimit'],
      [{ kind: 'fax' }, 'kind'],
      [{ kind: 'meta', config: {} }, 'config.pixelId'],
      [{ filter: { $where: '1' } }, 'filter'],
      [{ filter: { name: 'a\0' } }, 'filter.name'],
      [{ headers: { 'x-a': 'one\r\ntwo' } }, 'headers.x-a'],
      [{ authorization: { type: 'Bearer' } }, 'authorization.value'],
      [{ authorization: [] }, 'authorization'],
      [{ eligibility: { consnet: [] } }, 'eligibility.consnet'],
      [{ metadata: { note: 'x'.repeat(20_000) } }, 'metadata'],
      [{ url: 'x' }, 'url'],
    ];
    for (const [fields, field] of cases)
      expectInvalid(await shop.post(ENDPOINTS, { endpoint: receiver.url, events: ['*'], ...fields }), field);
    expect((await shop.get(ENDPOINTS)).json.total).toBe(0);
  });

  it('is made once for an externalId, and never past the limit', async () => {
    const post = (externalId: string) => shop.post(ENDPOINTS, { endpoint: receiver.url, events: ['*'], externalId });
    const answers = await Promise.all([...'abcde'].map(post));
    expect(answers.map(({ status }) => status).sort()).toEqual([201, 201, 201, 400, 400]);
    const { secret, ...first } = answers.find(({ status }) => status === 201)!.json;
    const again = await post(first.externalId);
    expect([again.status, again.json]).toEqual([200, first]);

    expect((await shop.delete(`${ENDPOINTS}/${first.id}`)).status).toBe(204);
    expectRefusal(await shop.get(`${ENDPOINTS}/${first.id}`), 'notFound');
    expect((await post(first.externalId)).status).toBe(201);
  });
});

describe('a change', () => {
  it('by PATCH touches only what it names, and null clears', async () => {
    const { path } = await make({
      name: 'Orders',
      rateLimit: 0.5,
      timeoutSeconds: 2,
      authorization,
      config: { body: 'raw' },
    });
    const { json } = await shop.patch(path, {
      rateLimit: null,
      timeoutSeconds: null,
      config: { headerPrefix: 'svix' },
    });
    expect(json).toMatchObject({
      name: 'Orders',
      timeoutSeconds: 15,
      version: 2,
      config: { body: 'raw', headerPrefix: 'svix' },
    });
    expect(json.rateLimit).toBeUndefined();
    expect((await nextRequest()).headers.authorization).toBe('Bearer token-one');
    await shop.patch(path, { authorization: null });
    expect((await nextRequest()).headers.authorization).toBeUndefined();
    expectInvalid(await shop.patch(path, { events: null }), 'events');
    expectInvalid(await shop.patch(path, { endpoint: null }), 'endpoint');
  });

  it('by PUT takes back what was read, and resets what it leaves out', async () => {
    const { path } = await make({ name: 'Orders', authorization });
    expect((await shop.put(path, (await shop.get(path)).json)).json.version).toBe(1);
    const { json } = await shop.put(path, { endpoint: `${receiver.url}/new`, events: ['order.*'] });
    expect([json.name, json.version]).toEqual([undefined, 2]);
    expect(await nextRequest()).toMatchObject({ path: '/new', headers: { authorization: 'Bearer token-one' } });
  });

  it('of origin needs the credentials again', async () => {
    const { path } = await make({ authorization });
    const elsewhere = await startReceiver();
    await elsewhere.close();
    expectInvalid(await shop.patch(path, { endpoint: elsewhere.url }), 'authorization.value');
    expect((await shop.patch(path, { endpoint: elsewhere.url, authorization })).status).toBe(200);
  });

  it('can be rolled back, without a rotated secret or token, or an old pause, coming back', async () => {
    const { path, secret } = await make({
      endpoint: `${receiver.url}/?token=one`,
      headers: { 'X-Key': 'one' },
      paused: true,
      authorization,
    });
    await shop.patch(path, {
      endpoint: `${receiver.url}/wrong?token=two`,
      headers: { 'x-key': 'two', 'x-new': 'added' },
      paused: false,
      authorization: { type: 'Bearer', value: 'token-two' },
    });
    const rotated = (await shop.post(`${path}/rotate-secret`, { overlapSeconds: 0 })).json;
    expect((await shop.post(`${path}/rollback`, { version: 1 })).json).toMatchObject({ version: 3, paused: false });

    const request = await nextRequest();
    expect(request).toMatchObject({
      path: '/?token=two',
      headers: { authorization: 'Bearer token-two', 'x-key': 'two' },
    });
    expect(request.headers).not.toHaveProperty('x-new');
    expect([secret, rotated.secret].map((one) => isSignedWith(one, request))).toEqual([false, true]);
    const page = (await shop.get(`${path}/versions?limit=2`)).json;
    const rest = (await shop.get(`${path}/versions?cursor=${page.nextCursor}`)).json;
    expect([...page.data, ...rest.data].map(({ version }) => version)).toEqual([3, 2, 1]);
    expectInvalid(await shop.post(`${path}/rollback`, { version: 4 }), 'version');
  });
});

describe('an endpoint', () => {
  it('signs with both secrets after a rotation, even one sent twice', async () => {
    const { path, secret } = await make();
    const own = `whsec_${Buffer.alloc(24, 7).toString('base64')}`;
    for (let n = 0; n < 2; n++)
      expect((await shop.post(`${path}/rotate-secret`, { secret: own })).json.secret).toBe(own);
    const request = await nextRequest();
    expect([secret, own].map((one) => isSignedWith(one, request))).toEqual([true, true]);
  });

  it('gets a test ping alone, whatever it subscribes to', async () => {
    await shop.newEndpoint(`${receiver.url}/other`);
    const { path, id } = await make({ events: ['nothing.else'] });
    const { status, json } = await shop.post(`${path}/test`, '');
    expect(status).toBe(202);
    await eventually(async () => {
      const { dispatches } = (await shop.get(`/v1/webhooks/events/${json.id}`)).json;
      expect(dispatches).toMatchObject([{ id: json.dispatchId, endpointId: id, status: 'delivered', trigger: 'test' }]);
    });
    expect(receiver.requests.map(({ path, text }) => [path, JSON.parse(text).type])).toEqual([['/', 'webhook.test']]);
  });

  it('shows what waits and why, and retry-now releases it', async () => {
    const { path } = await make({ paused: true, retrySchedule: [3600] });
    const shows = (fields: object) => eventually(async () => expect((await shop.get(path)).json).toMatchObject(fields));
    receiver.answer(500, 200);
    const { id } = await shop.publish();
    await shows({ waitingOn: 'paused', backlog: 1 });
    await shop.patch(path, { paused: false });
    await eventually(
      async () => (await shop.get(`/v1/webhooks/events/${id}`)).json.dispatches[0].status === 'retry_wait',
    );
    await shop.post(`${path}/retry-now`);
    await receiver.received(2);
    await shows({ waitingOn: null, backlog: 0, health: { status: 'healthy' } });
  });

  it('tells why Malote disabled it, until it is enabled again', async () => {
    const { path } = await make();
    receiver.answer(410);
    await shop.publish();
    await eventually(async () =>
      expect((await shop.get(path)).json).toMatchObject({ enabled: false, disabledReason: 'gone' }),
    );
    expect((await shop.patch(path, { enabled: true })).json.disabledReason).toBeNull();
  });
});
