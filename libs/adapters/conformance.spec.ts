import fc from 'fast-check';
import { deliveryTo, endpointAt, LOOPBACK } from '../../test/support/deliveries.js';
import { CONVERSION, standInOf, TOKEN } from '../../test/support/partners.js';
import { type Receiver, startReceiver } from '../../test/support/receiver.js';
import { InvalidPayload } from './adapter.js';
import { Courier } from './courier.js';
import { carryCredentials, redactSettings } from './endpoint-settings.js';
import { adapterOf, KINDS } from './registry.js';
import { requestOf } from './request.js';
import { shownRequestOf } from './shown-request.js';

const courier = new Courier({ allowNetworks: LOOPBACK, proxyUrl: undefined });
afterAll(() => courier.close());

describe.each(KINDS)('the %s adapter', (kind) => {
  const standIn = standInOf(kind);
  let receiver: Receiver;
  beforeEach(async () => (receiver = await startReceiver()));
  afterEach(() => receiver.close());

  const conversion = (fields = {}) =>
    deliveryTo(endpointAt(receiver.url + standIn.path, { kind, ...standIn.settings() }), {
      data: CONVERSION,
      consent: { ad_user_data: 'granted' },
      ...fields,
    });
  const answeredWith = (reply) => (receiver.answer(reply), courier.deliver(conversion()));

  it('sends what its receiver expects, and the same again on a later attempt', async () => {
    const delivery = conversion();
    receiver.answer(standIn.accepted);
    const first = await courier.deliver(delivery);
    const second = await courier.deliver({ ...delivery, nowMs: delivery.nowMs + 60_000 });

    expect([first.verdict, second.verdict]).toEqual([{ kind: 'delivered' }, { kind: 'delivered' }]);
    const [one, other] = receiver.requests;
    expect(standIn.read(one, delivery.endpoint.secrets.current)).toBeTruthy();
    expect([other.path, other.text]).toEqual([one.path, one.text]);
    expect(first.attempt.requestHash).toEqual(kind === 'webhook' ? undefined : expect.stringMatching(/^[0-9a-f]{64}$/));
    expect(second.attempt.requestHash).toBe(first.attempt.requestHash);
  });

  it('tells throttling from a refusal', async () => {
    expect((await answeredWith(standIn.throttled)).verdict.kind).toBe('throttled');
    expect((await answeredWith(standIn.rejected)).verdict.kind).toBe('permanent');
  });

  it.each([429, 503])('passes on the Retry-After of a %i', async (status) => {
    const { verdict } = await answeredWith({ status, headers: { 'Retry-After': '3' } });
    expect(verdict).toEqual({ kind: 'throttled', retryAfterMs: 3000 });
  });

  it('retries an outage, and keeps its status and text', async () => {
    const { verdict, attempt } = await answeredWith({ status: 502, body: 'Bad Gateway' });
    expect([verdict, attempt.statusCode, String(attempt.excerpt)]).toEqual([{ kind: 'retry' }, 502, 'Bad Gateway']);
  });

  it('neither follows a redirect nor takes it for success', async () => {
    const { verdict, attempt } = await answeredWith({ status: 302, headers: { location: '/page' } });
    expect(verdict.kind).not.toBe('delivered');
    expect([attempt.statusCode, receiver.requests.length]).toEqual([302, 1]);
  });

  it('shows its credential nowhere, even when the receiver echoes it', async () => {
    const delivery = conversion();
    receiver.answer(({ path, headers, text }) => ({ status: 500, body: { path, headers, text } }));
    const { attempt } = await courier.deliver(delivery);
    const { settings, displayUrl } = delivery.endpoint;

    expect(JSON.stringify(receiver.requests)).toContain(TOKEN);
    expect(String(attempt.excerpt)).toContain('*'.repeat(TOKEN.length));
    const shown = [String(attempt.excerpt), attempt, displayUrl, redactSettings(settings), shownRequestOf(delivery)];
    expect(JSON.stringify(shown)).not.toContain(TOKEN);
    expect(carryCredentials(settings, redactSettings(settings))).toEqual(settings);
  });

  it('shows the request that it sends', async () => {
    const delivery = conversion();
    const shown = shownRequestOf(delivery);
    await courier.deliver(delivery);
    const [{ method, path, text, headers }] = receiver.requests;
    const masked = (sent) => sent.replaceAll(TOKEN, '***');

    expect(shown).toMatchObject({ method, url: receiver.url + masked(path), body: masked(text) || null });
    const { host, connection, 'content-length': length, ...own } = headers;
    expect(Object.keys(shown.headers).sort()).toEqual(Object.keys(own).sort());
  });

  it('makes a request of any payload, or names the field that stops it', () => {
    const anything = fc.oneof(fc.jsonValue(), fc.string({ unit: 'binary' }));
    const field = (value) => fc.oneof(fc.constant(value), fc.constant(value), anything);
    const fields = (object) => Object.fromEntries(Object.entries(object).map(([name, value]) => [name, field(value)]));
    const near = fc.record({ ...fields(CONVERSION), user: fc.record(fields(CONVERSION.user)) });
    const property = fc.property(fc.oneof(anything, near), (data) => {
      try {
        expect(requestOf(conversion({ data: JSON.stringify(data) })).path).toMatch(/^\/[!-~]*$/);
      } catch (error) {
        expect(error).toBeInstanceOf(InvalidPayload);
        expect(error.message).toMatch(/^data/);
      }
    });
    fc.assert(property, { seed: 5, numRuns: 300 });
  });

  it('never takes a failing status for success, whatever the body', () => {
    const delivery = conversion();
    const body = fc.oneof(fc.json(), fc.string(), fc.constant(JSON.stringify(standIn.accepted.body ?? {})));
    const property = fc.property(fc.integer({ min: 300, max: 599 }), body, (statusCode, text) => {
      return adapterOf(kind).judge({ statusCode, body: Buffer.from(text) }, delivery).kind !== 'delivered';
    });
    fc.assert(property, { seed: 5, numRuns: 300 });
  });
});
