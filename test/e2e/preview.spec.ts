import { eventually, type Malote, type Merchant, type Receiver, startMalote, startReceiver } from '../support/index.js';
import { CONVERSION, standInOf } from '../support/partners.js';

let malote: Malote;
let merchant: Merchant;
let receiver: Receiver;
beforeAll(async () => (malote = await startMalote()));
afterAll(() => malote.close());
beforeEach(async () => ([merchant, receiver] = await Promise.all([malote.newMerchant(), startReceiver()])));
afterEach(() => receiver.close());

const preview = ({ id }, body, api = merchant) => api.post(`/v1/webhooks/endpoints/${id}/preview`, body);

describe('a preview', () => {
  it('shows the exact request with no credential, and contacts nobody', async () => {
    const oauth2 = { tokenUrl: `${receiver.url}/token`, clientId: 'id', clientSecret: 'hush' };
    const endpoint = await merchant.newEndpoint(`${receiver.url}/h?token=hush`, {
      oauth2,
      headers: { 'X-Key': 'hush' },
      config: { body: 'raw' },
    });
    const data = `{"id":9007199254740993, "a":1.50,"nul":"\\u0000","pad":"${'x'.repeat(500_000)}"}`;
    const { json } = await preview(endpoint, `{"event":{"type":"order.paid","data":${data}}}`);

    expect(json).toMatchObject({
      decision: 'would_send',
      request: { method: 'POST', url: `${receiver.url}/h?token=***`, body: data },
    });
    expect(json.request.headers).toMatchObject({
      'x-key': '***',
      authorization: 'Bearer ***',
      'webhook-signature': '***',
    });
    expect(receiver.connections).toBe(0);
    expect((await merchant.get('/v1/webhooks/events')).json.total).toBe(0);
  });

  it('gives each reason not to send', async () => {
    const meta = { kind: 'meta', ...standInOf('meta').settings(), events: ['order.*'], filter: { value: { $gt: 0 } } };
    const endpoint = await merchant.newEndpoint(receiver.url, meta);
    await merchant.put('/v1/subjects/u1/consent', { ad_user_data: 'denied' });
    const event = { type: 'order.paid', data: CONVERSION, consent: { ad_user_data: 'granted' } };
    for (const [changes, expected] of [
      [{ type: 'user.created' }, { decision: 'not_subscribed' }],
      [{ data: { value: 0 } }, { decision: 'filtered_out' }],
      [{ consent: {} }, { decision: 'suppressed', reason: 'consent_missing' }],
      [
        { subjectId: 'u1' },
        { decision: 'suppressed', reason: 'consent_revoked', consent: { revoked: ['ad_user_data'] } },
      ],
      [{ data: { value: 1 } }, { decision: 'invalid_payload', detail: 'data.currency is required with data.value' }],
    ]) {
      const { json } = await preview(endpoint, { event: { ...event, ...changes } });
      expect([json, json.request]).toMatchObject([expected, undefined]);
    }
  });

  it('says why an endpoint did not get a stored event, even after its settings were put right', async () => {
    const deaf = await merchant.newEndpoint(receiver.url, { events: ['user.*'] });
    const disabled = await merchant.newEndpoint(receiver.url, { enabled: false });
    await merchant.newEndpoint(receiver.url);
    const { id: eventId } = await merchant.publish({ data: { n: 1 } });
    const [sent] = await receiver.received(1);
    const late = await merchant.newEndpoint(receiver.url);
    await merchant.patch(`/v1/webhooks/endpoints/${deaf.id}`, { events: ['*'] });

    expect((await preview(late, { eventId })).json).toMatchObject({
      decision: 'made_later',
      request: { body: sent.text },
    });
    expect((await preview(deaf, { eventId })).json).toMatchObject({ decision: 'not_subscribed', endpointVersion: 1 });
    const suppressed = { decision: 'suppressed', reason: 'endpoint_disabled', dispatches: [{ status: 'suppressed' }] };
    await eventually(async () => expect((await preview(disabled, { eventId })).json).toMatchObject(suppressed));
  });

  it("keeps an erased subject's payload, and another merchant's, to itself", async () => {
    const other = await malote.newMerchant();
    const [endpoint, foreign] = [await merchant.newEndpoint(receiver.url), await other.newEndpoint(receiver.url)];
    const { id: eventId } = await merchant.publish({ subjectId: 'u1' });
    const { json: key } = await merchant.post('/v1/keys', { name: 'support', scopes: ['read', 'manage'] });
    const statusOf = async (...args) => (await preview(...args)).status;

    expect(await statusOf(endpoint, { eventId })).toBe(200);
    expect(await statusOf(endpoint, { eventId }, merchant.withKey(key.apiKey))).toBe(403);
    expect(await statusOf(endpoint, { eventId }, other)).toBe(404);
    expect(await statusOf(foreign, { eventId }, other)).toBe(404);
    await merchant.delete('/v1/subjects/u1');
    expect(await statusOf(endpoint, { eventId })).toBe(410);
  });

  it.each([
    ['event', undefined],
    ['event', { event: { type: 'a', data: 1 }, eventId: 'wbh_1' }],
    ['event', { event: [] }],
    ['event.type', { event: { data: 1 } }],
    ['eventId', { eventId: 1 }],
    ['type', { type: 'a', data: 1 }],
    ['body', '{"event":'],
  ])('names a bad %s (%#)', async (field, body) => {
    const { status, json } = await preview(await merchant.newEndpoint(receiver.url), body);
    expect([status, Object.keys(json.error.params[0])]).toEqual([400, [field]]);
  });
});
