import { setTimeout as sleep } from 'node:timers/promises';
import { dataOf, dispatchCount, dispatchLike, eventIdOf, publishMany } from '../support/waiting.js';
import { eventually, startMalote, startReceiver } from '../support/index.js';
import { replayToEnd } from '../support/replays.js';

let front, dispatchers, merchant, receiver;

beforeAll(async () => {
  front = await startMalote({ roles: ['gateway', 'projector', 'scheduler'] });
  dispatchers = await Promise.all([1, 2].map(() => front.startAnother({ roles: ['dispatcher'] })));
});
beforeEach(async () => {
  [merchant, receiver] = await Promise.all([front.newMerchant(), startReceiver()]);
});
afterEach(() => receiver.close());
afterAll(() => front.close());

const both = (act) => Promise.all(dispatchers.map(act));

/** 60 events, half of which fail once, and 10 resends: 100 requests. */
async function sendWithRetriesAndResends(answerAfterMs, onRequest = () => {}, onAnswer = () => {}) {
  const failed = new Set();
  receiver.answer(async (request) => {
    onRequest();
    await sleep(answerAfterMs);
    onAnswer();
    return dataOf(request).n % 2 === 0 && !failed.has(eventIdOf(request)) && failed.add(eventIdOf(request)) ? 500 : 200;
  });
  const ids = await publishMany(merchant, 60);
  for (const id of ids.slice(0, 10)) await merchant.post(`/v1/webhooks/events/${id}`);
  await dispatchCount(merchant, 'status=delivered', 70);
  expect(receiver.requests).toHaveLength(100);
}

it('rateLimit holds, counting retries and resends', async () => {
  await merchant.newEndpoint(receiver.url, { rateLimit: 20, retrySchedule: [0.1] });
  await sendWithRetriesAndResends(0);
  // By the dispatcher's own record of when each request began: a busy receiver notices requests in bunches.
  const { data } = (await merchant.get('/v1/webhooks/dispatches?limit=100')).json;
  const starts = [];
  for (const { id } of data)
    starts.push(...(await merchant.get(`/v1/webhooks/dispatches/${id}`)).json.history.map(({ at }) => Date.parse(at)));
  starts.sort((a, b) => a - b);
  expect(starts).toHaveLength(100);
  expect(Math.min(...starts.slice(20).map((atMs, n) => atMs - starts[n]))).toBeGreaterThanOrEqual(980);
  expect(receiver.requests.at(-1).atMs - starts[0]).toBeGreaterThanOrEqual((99 / 20) * 1000);
});

it('maxConcurrency holds, counting retries and resends', async () => {
  await merchant.newEndpoint(receiver.url, { maxConcurrency: 3, retrySchedule: [0.1] });
  let [open, most] = [0, 0];
  await sendWithRetriesAndResends(
    40,
    () => (most = Math.max(most, ++open)),
    () => open--,
  );
  expect(most).toBe(3);
});

it('backlogs in memory are sent once each while their partitions move away and back', async () => {
  const [ENDPOINTS, EVENTS] = [8, 4000];
  for (let n = 0; n < ENDPOINTS; n++)
    await merchant.newEndpoint(receiver.url, { events: [`e${n}`], maxConcurrency: 2 });
  receiver.answer(() => sleep(30, 200));
  await dispatchers[1].stop();
  const ids = await publishMany(merchant, EVENTS, (n) => ({ type: `e${n % ENDPOINTS}` }));
  await dispatchers[1].start();
  await dispatchers[0].restart();
  await dispatchCount(merchant, 'status=delivered', EVENTS);
  expect(receiver.requests.map(eventIdOf).sort()).toEqual(ids.toSorted());
});

it('a replay does not wait for a request that hangs', async () => {
  await merchant.newEndpoint(receiver.url, { timeoutSeconds: 60 });
  let answer;
  const answered = new Promise((resolve) => (answer = resolve));
  receiver.answer(() => answered);
  await dispatchers[1].stop();
  await merchant.publish();
  await receiver.received();
  expect(await replayToEnd(merchant, { filter: {} })).toMatchObject({ matched: 1, queued: 0 });
  answer(200);
  await dispatchers[1].start();
});

describe('an ordered endpoint', () => {
  it('holds back only the resource that failed, and not its resends', async () => {
    await merchant.newEndpoint(receiver.url, { ordered: true, retrySchedule: [3600] });
    receiver.answer(500, 200);
    const first = await merchant.publish({ resourceId: 'a' });
    await dispatchLike(merchant, first.id, { status: 'retry_wait' });
    const second = await merchant.publish({ resourceId: 'a' });
    const other = await merchant.publish({ resourceId: 'b' });
    await dispatchLike(merchant, other.id, { status: 'delivered' });
    await dispatchLike(merchant, second.id, { status: 'pending', waitingOn: 'order' });
    await merchant.post(`/v1/webhooks/events/${first.id}`);
    expect((await receiver.received(3)).map(eventIdOf)).toEqual([first.id, other.id, first.id]);
  });

  it('keeps order through failures, a rebalance and a kill', async () => {
    const [RESOURCES, ROUNDS, PER_ROUND] = [25, 6, 1000];
    await merchant.newEndpoint(receiver.url, { ordered: true, retrySchedule: Array(10).fill(0.2) });
    const [failed, accepted, outOfOrder] = [new Set(), new Set(), []];
    receiver.answer((request) => {
      const { n } = dataOf(request);
      if (n >= RESOURCES && !accepted.has(n - RESOURCES)) outOfOrder.push(n);
      if (n % 41 === 0 && !failed.has(n) && failed.add(n)) return 500;
      accepted.add(n);
      return 200;
    });

    const [one, two] = dispatchers;
    const upsets = [
      () => one.restart(),
      () => two.restart(),
      () => both((dispatcher) => dispatcher.kill().then(() => dispatcher.start())),
    ];
    for (let round = 0; round < ROUNDS; round++) {
      await publishMany(merchant, PER_ROUND, (n) => ({
        resourceId: `r${n % RESOURCES}`,
        data: { n: round * PER_ROUND + n },
      }));
      await eventually(() => accepted.size > round * PER_ROUND + 100, { intervalMs: 5 });
      await upsets[round - 1]?.();
    }
    await dispatchCount(merchant, 'status=delivered', ROUNDS * PER_ROUND);
    expect([accepted.size, outOfOrder]).toEqual([ROUNDS * PER_ROUND, []]);
  });
});

describe('during a two-second request, with a retry waiting', () => {
  async function interrupt(end) {
    await merchant.newEndpoint(receiver.url, { retrySchedule: [4] });
    receiver.answer(500, () => sleep(2000, 200));
    const waiting = await merchant.publish();
    await dispatchLike(merchant, waiting.id, { status: 'retry_wait' });
    const slow = await merchant.publish();
    await receiver.received(2);
    await both(end);
    await both((dispatcher) => dispatcher.start());
    await dispatchCount(merchant, 'status=delivered', 2);
    return [waiting, slow].map(({ id }) => receiver.requests.filter((request) => eventIdOf(request) === id).length);
  }

  it('SIGTERM sends nothing twice', async () => {
    expect(await interrupt(async (dispatcher) => expect(await dispatcher.stop()).toBe(0))).toEqual([2, 1]);
  });

  it('SIGKILL repeats the request under its id, and loses nothing', async () => {
    const [waiting, slow] = await interrupt((dispatcher) => dispatcher.kill());
    expect(waiting).toBeGreaterThanOrEqual(2);
    expect(slow).toBe(2);
  });
});
