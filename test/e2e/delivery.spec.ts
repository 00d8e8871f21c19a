import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Webhook } from 'standardwebhooks';
import { dataOf, dispatchCount, dispatchLike, endpointLike, eventIdOf, publishMany } from '../support/waiting.js';
import { eventually, startMalote, startReceiver } from '../support/index.js';

let malote;
const receivers = [];

beforeAll(async () => {
  malote = await startMalote();
});
afterAll(() => Promise.all([malote.close(), ...receivers.map((receiver) => receiver.close())]));

async function endpointOf(merchant, fields, ...script) {
  const receiver = await startReceiver();
  receivers.push(receiver);
  receiver.answer(...script);
  const endpoint = await merchant.newEndpoint(receiver.url, fields);
  return { merchant, receiver, endpoint, path: `/v1/webhooks/endpoints/${endpoint.id}` };
}

const given = async (fields, ...script) => endpointOf(await malote.newMerchant(), fields, ...script);

describe('retries', () => {
  it.concurrent('two failures and a success are one dispatch with three attempts', async () => {
    const { merchant, receiver, endpoint } = await given(
      { retrySchedule: [2.5, 0.2] },
      500,
      { status: 502, body: 'Bad gateway' },
      200,
    );
    const data = '{"id":9007199254740993,"b":1,"2":0,"a":1.50,"e":1e21,"n":-0,"t":"ñ😀<&>\u2028\\u0000"}';
    const { id } = (
      await merchant.post('/v1/webhooks/events', `{"type":"a","data":${data}}`, { 'idempotency-key': 'k1' })
    ).json;

    const waiting = await dispatchLike(merchant, id, { status: 'retry_wait' });
    const delivered = await dispatchLike(merchant, id, { status: 'delivered' });
    expect(delivered).toMatchObject({
      id: waiting.id,
      attempts: 3,
      idempotencyKey: 'k1',
      payloadHash: waiting.payloadHash,
    });
    expect(delivered.history).toHaveLength(3);
    await dispatchCount(merchant, `eventid=${id}`, 1);

    expect(receiver.requests).toHaveLength(3);
    expect(receiver.requests[1].atMs - receiver.requests[0].atMs).toBeGreaterThanOrEqual(2000);
    expect(new Set(receiver.requests.map(({ text }) => text)).size).toBe(1);
    expect(receiver.requests[0].text).toContain(`"data":${data}}`);
    for (const { text, headers } of receiver.requests)
      expect(new Webhook(endpoint.secret).verify(text, headers).id).toBe(id);
    const lines = malote.logs.split('\n').filter((line) => line.includes(waiting.id));
    expect(lines.map((line) => JSON.parse(line).statusCode)).toEqual([500, 502]);
  });

  it.concurrent('only the endpoint that failed is retried', async () => {
    const good = await given({}, 200);
    const bad = await endpointOf(good.merchant, { retrySchedule: [0.1, 0.1] }, 500);
    const { id } = await good.merchant.publish();
    await dispatchLike(good.merchant, id, { status: 'dead_letter', reason: 'attempts_exhausted', attempts: 3 });
    expect([good.receiver.requests.length, bad.receiver.requests.length]).toEqual([1, 3]);
  });

  it.concurrent('a parked retry is made when it is due, and not before', async () => {
    const { merchant, receiver } = await given({ retrySchedule: [8.5] }, 500, 200);
    const { id } = await merchant.publish();
    const { nextAttemptAt } = await dispatchLike(merchant, id, { status: 'retry_wait' });
    const [, retry] = await receiver.received(2);
    expect(retry.atMs).toBeGreaterThanOrEqual(Date.parse(nextAttemptAt));
  });

  it.concurrent.each([429, 503])('Retry-After on a %d holds the whole endpoint', async (status) => {
    const { merchant, receiver } = await given(
      { retrySchedule: [0.1] },
      { status, headers: { 'retry-after': '3' } },
      200,
    );
    await dispatchLike(merchant, (await merchant.publish()).id, { status: 'retry_wait' });
    await merchant.publish();
    const [first, ...later] = await receiver.received(3);
    for (const { atMs } of later) expect(atMs - first.atMs).toBeGreaterThanOrEqual(3000);
  });

  it.concurrent('retry-now releases a retry that would wait an hour', async () => {
    const { merchant, path } = await given({ retrySchedule: [3600] }, 500, 200);
    const { id } = await merchant.publish();
    await dispatchLike(merchant, id, { status: 'retry_wait' });
    await merchant.post(`${path}/retry-now`);
    await dispatchLike(merchant, id, { status: 'delivered', attempts: 2 });
  });

  it.concurrent('retries do not outlive their endpoint', async () => {
    const { merchant, receiver, path } = await given({ retrySchedule: [3600] }, 500);
    const { id } = await merchant.publish();
    await dispatchLike(merchant, id, { status: 'retry_wait' });
    await merchant.delete(path);
    await dispatchLike(merchant, id, { status: 'suppressed', reason: 'endpoint_deleted' });
    expect(receiver.requests).toHaveLength(1);
  });

  it.concurrent("an erasure ends its subject's parked retry at once", async () => {
    const { merchant } = await given({ retrySchedule: [3600] }, 500);
    const { id } = await merchant.publish({ subjectId: 'u1' });
    const { id: dispatchId } = await dispatchLike(merchant, id, { status: 'retry_wait' });
    const rows = async () => (await malote.query('SELECT FROM parked WHERE dispatch_id = $1', [dispatchId])).length;
    await eventually(async () => (await rows()) === 1);
    await merchant.delete('/v1/subjects/u1');
    await dispatchLike(merchant, id, { status: 'suppressed', reason: 'subject_erased' });
    await eventually(async () => (await rows()) === 0);
  });

  it.concurrent("a receiver slower than the group's session gets one request", async () => {
    const { merchant, receiver } = await given({}, () => sleep(8000, 200));
    await dispatchLike(merchant, (await merchant.publish()).id, { status: 'delivered', attempts: 1 });
    expect(receiver.requests).toHaveLength(1);
  });
});

it('short retries that memory has no room for wait in a retry topic', async () => {
  const [failed, COUNT] = [new Set(), 120];
  const failingOnce = (request) => (!failed.has(eventIdOf(request)) && failed.add(eventIdOf(request)) ? 500 : 200);
  const { merchant, receiver } = await given({ retrySchedule: [5.4] }, (request) =>
    request.text.length < 1000 ? 200 : failingOnce(request),
  );
  const data = randomBytes(750_000).toString('base64');
  // The small ones succeed, which keeps the breaker closed.
  const events = Array.from({ length: 20 }, (_, n) => ({ type: 'a', data: n % 2 ? data : n }));
  const batches = Array.from({ length: COUNT / 10 }, () => merchant.post('/v1/webhooks/events/batch', { events }));
  expect((await Promise.all(batches)).map(({ status }) => status)).toEqual(Array(COUNT / 10).fill(202));
  await dispatchCount(merchant, 'status=delivered', 2 * COUNT);
  expect(receiver.requests).toHaveLength(3 * COUNT);
  const hops = "SELECT FROM leases WHERE topic LIKE '%.retry.1s' AND next_offset > 0";
  await eventually(async () => (await malote.query(hops)).length > 0);
});

it('a parked retry gets its turn in a lane that live work keeps full', async () => {
  const { merchant, receiver } = await given({ retrySchedule: [9], maxConcurrency: 1 }, 500, () => sleep(50, 200));
  const { id } = await merchant.publish();
  await receiver.received();
  for (let published = 1; receiver.requests.filter((request) => eventIdOf(request) === id).length < 2;) {
    expect(published).toBeLessThan(600);
    await publishMany(merchant, 50);
    published += 50;
    await receiver.received(published - 50);
  }
});

it('retries of events that a healthy receiver cannot digest do not open its breaker', async () => {
  const fields = { retrySchedule: Array(4).fill(1.2), maxConcurrency: 1 };
  const { merchant, receiver } = await given(fields, (request) => (dataOf(request).n % 2 ? 200 : 500));
  const alerts = await endpointOf(merchant, { events: ['webhook.failing'] }, 200);
  await publishMany(merchant, 24);
  await dispatchCount(merchant, 'status=dead_letter', 12);
  expect([receiver.requests.length, alerts.receiver.requests.length]).toEqual([12 + 12 * 5, 0]);
});

describe('held work', () => {
  it.concurrent('waits through a pause, using no attempts', async () => {
    const { merchant, receiver, path } = await given({ paused: true, retrySchedule: [] }, 200);
    const ids = await publishMany(merchant, 3000);
    await dispatchLike(merchant, ids.at(-1), { status: 'pending', waitingOn: 'paused' });
    expect(receiver.requests).toHaveLength(0);
    await merchant.patch(path, { paused: false });
    await dispatchCount(merchant, 'status=delivered', 3000);
    expect(receiver.requests.map(eventIdOf).toSorted()).toEqual(ids.toSorted());
  });

  it.concurrent('a hanging endpoint does not hold up its neighbours on any partition', async () => {
    const stuck = await given({ timeoutSeconds: 60, maxConcurrency: 8 }, () => {});
    await publishMany(stuck.merchant, 500);
    await stuck.receiver.received(8);
    const healthy = await given({}, 200);
    for (let n = 0; n < 39; n++) await healthy.merchant.newEndpoint(healthy.receiver.url);
    await healthy.merchant.publish();
    await healthy.receiver.received(40);
    expect(stuck.receiver.requests).toHaveLength(8);
  });

  it.concurrent('a breaker opens, probes, recovers and releases everything, and says so', async () => {
    const { merchant, receiver, endpoint } = await given({ retrySchedule: [3600, 3600] }, 500);
    const alerts = await endpointOf(merchant, { events: ['webhook.failing', 'webhook.recovered'] }, 200);
    await publishMany(merchant, 20);
    await endpointLike(merchant, endpoint.id, { waitingOn: 'breaker' });
    const held = await publishMany(merchant, 300);
    await dispatchLike(merchant, held.at(-1), { status: 'pending', waitingOn: 'breaker' });
    await receiver.received(22);
    expect(receiver.requests.length).toBeLessThan(60);

    receiver.answer(200);
    await dispatchCount(merchant, `status=delivered&endpoint=${endpoint.id}`, 320);
    await endpointLike(merchant, endpoint.id, { waitingOn: null, backlog: 0 });
    const raised = await alerts.receiver.received(2);
    expect(raised.map((request) => [JSON.parse(request.text).type, dataOf(request).endpointId])).toEqual([
      ['webhook.failing', endpoint.id],
      ['webhook.recovered', endpoint.id],
    ]);
    expect(receiver.requests.filter(({ text }) => text.includes('webhook.'))).toEqual([]);
  });

  it.concurrent('behind an open breaker, work ends when its schedule would have', async () => {
    const { merchant, receiver, endpoint } = await given({ retrySchedule: [5] }, 500);
    await publishMany(merchant, 20);
    await endpointLike(merchant, endpoint.id, { waitingOn: 'breaker' });
    await publishMany(merchant, 200);
    await dispatchCount(merchant, 'status=dead_letter&reason=attempts_exhausted', 220);
    expect(receiver.requests.length).toBeLessThan(100);
  });
});

describe("Malote's own events", () => {
  it.concurrent('a 410 disables the endpoint', async () => {
    const { merchant, endpoint } = await given({}, 410);
    const alerts = await endpointOf(merchant, { events: ['webhook.disabled'] }, 200);
    await dispatchLike(merchant, (await merchant.publish()).id, { status: 'dead_letter', reason: 'gone' });
    expect(dataOf((await alerts.receiver.received())[0])).toMatchObject({ endpointId: endpoint.id, reason: 'gone' });
    await dispatchLike(merchant, (await merchant.publish()).id, { status: 'suppressed', reason: 'endpoint_disabled' });
  });

  it.concurrent('an alert that fails raises no alert', async () => {
    const fields = { events: ['order.paid', 'dispatch.exhausted'], retrySchedule: [] };
    const { merchant } = await given(fields, 500);
    await endpointOf(merchant, fields, 500);
    await merchant.publish();
    await dispatchCount(merchant, 'status=dead_letter', 4);
    await dispatchLike(merchant, (await merchant.publish({ type: 'order.paid' })).id, { status: 'dead_letter' });
    await dispatchCount(merchant, '', 8);
  });
});

describe('with short limits of time', () => {
  let brief;
  beforeAll(async () => {
    const days = (seconds) => String(seconds / 86_400);
    brief = await startMalote({ env: { MALOTE_DISABLE_AFTER_DAYS: days(1), MALOTE_RETENTION_DAYS: days(6) } });
  });
  afterAll(() => brief.close());

  it('an endpoint that keeps failing is disabled', async () => {
    const { merchant, endpoint } = await endpointOf(
      await brief.newMerchant(),
      { retrySchedule: Array(20).fill(0.3) },
      500,
    );
    await merchant.publish();
    await endpointLike(merchant, endpoint.id, { enabled: false, disabledReason: 'failing' });
  });

  it('paused work expires when retention ends', async () => {
    const { merchant, receiver } = await endpointOf(await brief.newMerchant(), { paused: true }, 200);
    await merchant.publish();
    await eventually(async () => expect((await brief.admin.get('/metrics')).text).toMatch(/reason="expired".*\} 1$/m));
    await eventually(async () => expect(await brief.query('SELECT FROM parked')).toEqual([]));
    expect(receiver.requests).toEqual([]);
  });
});
