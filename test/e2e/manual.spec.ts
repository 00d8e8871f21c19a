import { Webhook } from 'standardwebhooks';
import { NodeProcess } from '#local/node-process.js';
import { freePort, isListening } from '#local/ports.js';
import { Api, eventually, startMalote, startReceiver } from '../support/index.js';
import { ManualPage } from '../support/manual.js';

const SVIX_SECRET = `whsec_${Buffer.alloc(24, 7).toString('base64')}`;

let malote, receiver, svix;

/** The answers of Svix's API that the import reads, with its applications on two pages. */
function svixAnswers({ path }) {
  const last = (...data) => ({ data, iterator: null, done: true });
  const endpoint = {
    url: `${receiver.url}/from-svix`,
    description: '',
    eventTypes: null,
    channels: null,
    metadata: {},
  };
  const body = {
    '/api/v1/app': { data: [{ id: 'app_1', uid: null, name: 'Empty' }], iterator: 'app_1', done: false },
    '/api/v1/app?iterator=app_1': last({ id: 'app_2', uid: 'customer-42', name: 'Customer' }),
    '/api/v1/app/app_1/endpoint': last(),
    '/api/v1/app/app_2/endpoint': last({ id: 'ep_1', ...endpoint }, { id: 'ep_2', ...endpoint, channels: ['eu'] }),
  }[path];
  if (path.endsWith('/secret')) return { body: { key: SVIX_SECRET } };
  if (path.endsWith('/headers')) return { body: { headers: { 'X-Team': 'billing' }, sensitive: [] } };
  return body ? { body } : 404;
}

beforeAll(async () => {
  [malote, receiver, svix] = await Promise.all([startMalote(), startReceiver(), startReceiver()]);
  svix.answer(svixAnswers);
});
afterAll(() => Promise.all([malote?.close(), receiver?.close(), svix?.close()]));

const deliveredTimes = (merchant, eventId, times) =>
  eventually(async () => {
    const { dispatches } = (await merchant.get(`/v1/webhooks/events/${eventId}`)).json;
    expect(dispatches.map(({ status }) => status)).toEqual(Array(times).fill('delivered'));
  });

/** What a page may take as given: a merchant with one endpoint and one delivered event, and the server's settings. */
async function setting() {
  const merchant = await malote.newMerchant();
  const endpoint = await merchant.newEndpoint(receiver.url);
  const event = await merchant.publish({ data: { amount: 1990 } });
  await deliveredTimes(merchant, event.id, 1);
  const given = {
    MERCHANT_ID: merchant.merchantId,
    ENDPOINT_ID: endpoint.id,
    EVENT_ID: event.id,
    SVIX_URL: svix.url,
    SVIX_TOKEN: 'token',
  };
  return { ...malote.env, MALOTE_URL: malote.url, MALOTE_API_KEY: merchant.key, ...given };
}

const AFTERWARDS = {
  async 'docs/ingest.md'({ MERCHANT_ID, MALOTE_API_KEY }) {
    const gateway = await malote.startAnother({ roles: ['gateway'], env: { MALOTE_INGEST_MERCHANT: MERCHANT_ID } });
    const api = new Api(malote.url, MALOTE_API_KEY);
    await eventually(async () => expect((await api.get('/v1/webhooks/events?resourceid=ord_1')).json.total).toBe(1));
    await gateway.stop();
  },
  async 'docs/moving-from-svix.md'() {
    const [{ text, headers }] = await receiver.received(1, ({ path }) => path === '/from-svix');
    const asSvixReads = Object.fromEntries(
      ['id', 'timestamp', 'signature'].map((name) => [`webhook-${name}`, headers[`svix-${name}`]]),
    );
    expect(new Webhook(SVIX_SECRET).verify(text, asSvixReads)).toEqual({ id: 'inv_7' });
    expect(headers['x-team']).toBe('billing');
  },
};

it.each(ManualPage.withExamples().map((page) => [page.path, page]))('the examples of %s run', async (path, page) => {
  const env = await setting();
  const { code, output } = await page.run(env, receiver.url);
  if (code !== 0) throw new Error(`They ended with ${code}:\n${output}`);
  for (const line of page.expectedLines) expect(output).toMatch(line);
  await AFTERWARDS[path]?.(env);
});

it("the manual's receiver handles a resent event once, and refuses a forged one", async () => {
  const [merchant, port] = await Promise.all([malote.newMerchant(), freePort()]);
  const { secret } = await merchant.newEndpoint(`http://127.0.0.1:${port}`);
  const cwd = new ManualPage('docs/recovering-a-receiver.md').saveFiles();
  const example = new NodeProcess(['receiver.mjs'], { cwd, env: { PORT: String(port), WEBHOOK_SECRET: secret } });
  try {
    await eventually(() => isListening(port));
    const { id } = await merchant.publish({ data: [1] });
    await merchant.post(`/v1/webhooks/events/${id}`);
    await deliveredTimes(merchant, id, 2);
    expect((await new Api(`http://127.0.0.1:${port}`).post('/', { id: 'forged' })).status).toBe(401);
    expect(example.stdout).toBe(`handling ${id} [1]\n`);
  } finally {
    await example.end();
  }
});
