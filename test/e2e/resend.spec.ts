import { eventually, startMalote, startReceiver } from '../support/index.js';
import { dispatchLike, eventIdOf } from '../support/waiting.js';

const RESENDS_PER_MINUTE = 20;
let malote, merchant, receiver;

beforeAll(async () => {
  malote = await startMalote({ env: { MALOTE_RESENDS_PER_MINUTE: String(RESENDS_PER_MINUTE) } });
});
beforeEach(async () => {
  [merchant, receiver] = await Promise.all([malote.newMerchant({ name: 'Seller Name' }), startReceiver()]);
});
afterEach(() => receiver.close());
afterAll(() => malote.close());

const resend = (id, query = '', api = merchant) => api.post(`/v1/webhooks/events/${id}${query}`);

const receiptOf = (id, sended = true) => ({
  id,
  sended,
  merchant: { name: 'Seller Name', merchantId: merchant.merchantId, isSubAccount: false },
  _links: {
    self: { href: `${malote.url}/v1/webhooks/events/${id}`, method: 'POST', description: 'Resend webhook event.' },
    list: { href: `${malote.url}/v1/webhooks/events`, method: 'GET', description: 'List all webhook events.' },
  },
});

it.each([
  ['failed', 500, 'dead_letter'],
  ['delivered', 200, 'delivered'],
  ['just published', 200, undefined],
])('sends the same bytes of a %s event, as its last dispatch', async (_state, firstAnswer, status) => {
  receiver.answer(firstAnswer, 200);
  await merchant.newEndpoint(receiver.url, { retrySchedule: [] });
  const data = '{"id":9007199254740993, "a":1.50,"text":"ñ\\u0000"}';
  const { id } = (await merchant.post('/v1/webhooks/events', `{"type":"order.paid","data":${data}}`)).json;
  if (status) await dispatchLike(merchant, id, { status });

  const answer = await resend(id);
  expect([answer.status, answer.text]).toEqual([200, JSON.stringify(receiptOf(id))]);
  const [first, second] = await receiver.received(2);
  expect(second.body).toEqual(first.body);
  expect(second.text).toContain(data);
  expect(eventIdOf(second)).toBe(id);
  await eventually(async () =>
    expect((await merchant.get(`/v1/webhooks/events/${id}`)).json).toMatchObject({
      status: 'delivered',
      dispatches: [
        { trigger: 'publish', status: status ?? 'delivered' },
        { trigger: 'resend', status: 'delivered', attempts: 1, requestId: answer.headers['x-request-id'] },
      ],
    }),
  );
});

it('goes by who is subscribed now', async () => {
  const { id } = await merchant.publish({ data: { amount: 5 } });
  await merchant.newEndpoint(`${receiver.url}/other-type`, { events: ['refund.*'] });
  await merchant.newEndpoint(`${receiver.url}/filtered`, { filter: { amount: { $gt: 10 } } });
  expect((await resend(id)).json).toEqual(receiptOf(id, false));

  await merchant.newEndpoint(`${receiver.url}/new`);
  expect((await resend(id)).json).toEqual(receiptOf(id));
  await dispatchLike(merchant, id, { status: 'delivered' });
  expect(receiver.requests.map(({ path }) => path)).toEqual(['/new']);
});

it('goes to one endpoint when that is named, with or without a Content-Type', async () => {
  await merchant.newEndpoint(`${receiver.url}/a`);
  const named = await merchant.newEndpoint(`${receiver.url}/b`);
  const { id } = await merchant.publish();
  await receiver.received(2);

  expect((await merchant.post(`/v1/webhooks/events/${id}?endpointId=${named.id}`, '')).json.sended).toBe(true);
  await dispatchLike(merchant, id, { trigger: 'resend', status: 'delivered' });
  expect(receiver.requests.slice(2).map(({ path }) => path)).toEqual(['/b']);
  expect((await resend(id, '?endpoint=b')).status).toBe(400);
});

it("answers another merchant's event or endpoint as an unknown one", async () => {
  const stranger = await malote.newMerchant();
  const theirs = await stranger.newEndpoint(receiver.url);
  const { id } = await merchant.publish();

  const [foreign, unknown] = await Promise.all([resend(id, '', stranger), resend('wbh_nothing', '', stranger)]);
  expect([foreign.status, foreign.json]).toEqual([404, unknown.json]);
  const [toTheirs, toNothing] = [await resend(id, `?endpointId=${theirs.id}`), await resend(id, '?endpointId=x')];
  expect([toTheirs.status, toTheirs.json]).toEqual([404, toNothing.json]);
  expect(receiver.requests).toEqual([]);
});

it('needs the resend scope', async () => {
  const { id } = await merchant.publish();
  const { apiKey } = (await merchant.post('/v1/keys', { scopes: ['read', 'publish'] })).json;
  expect((await resend(id, '', merchant.withKey(apiKey))).status).toBe(403);
});

it('is suppressed after a revocation, and refused after an erasure', async () => {
  await merchant.newEndpoint(receiver.url, { eligibility: { consent: ['ads'] } });
  const { id } = await merchant.publish({ subjectId: 'u1', consent: { ads: 'granted' } });
  await receiver.received();

  await merchant.put('/v1/subjects/u1/consent', { ads: 'denied' });
  expect((await resend(id)).status).toBe(200);
  await dispatchLike(merchant, id, { trigger: 'resend', status: 'suppressed', reason: 'consent_revoked' });

  await merchant.delete('/v1/subjects/u1');
  expect((await resend(id)).json.error).toMatchObject({ statusCode: 410, code: 'payloadErased' });
  expect(receiver.requests).toHaveLength(1);
});

it('is rate-limited for each merchant', async () => {
  const { id } = await merchant.publish();
  const answers = await Promise.all(Array.from({ length: 2 * RESENDS_PER_MINUTE }, () => resend(id)));
  const refused = answers.filter(({ status }) => status !== 200);
  expect(answers.length - refused.length).toBeGreaterThanOrEqual(RESENDS_PER_MINUTE);
  expect(refused[0]).toMatchObject({
    json: { error: { code: 'rateLimited', retryAfterMinutes: 1 } },
    headers: { 'retry-after': expect.stringMatching(/^\d+$/) },
  });

  const other = await malote.newMerchant();
  expect((await resend((await other.publish()).id, '', other)).status).toBe(200);
});
