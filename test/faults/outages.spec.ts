import { dataOf, dispatchCount, dispatchLike, eventIdOf, publishMany } from '../support/waiting.js';
import { eventually, startReceiver } from '../support/index.js';
import { startDeployment } from './deployment.js';

let stack, merchant, receiver;

beforeAll(async () => {
  stack = await startDeployment(1);
}, 300_000);
beforeEach(async () => {
  await stack.allReady();
  [merchant, receiver] = await Promise.all([stack.gateways[0].newMerchant(), startReceiver()]);
});
afterEach(() => receiver.close());
afterAll(() => stack.close());

const readinessOf = async (process) => (await process.admin.get('/readyz')).text;

it('with Postgres away, publishing, delivery and retries go on, and the read model catches up', async () => {
  await merchant.newEndpoint(receiver.url, { events: ['order.paid'], retrySchedule: [9] });
  const paused = await merchant.newEndpoint(receiver.url, { events: ['held'], paused: true });
  await dispatchLike(merchant, (await merchant.publish()).id, { status: 'delivered' });
  await stack.postgres.kill();
  await eventually(async () => (await merchant.get('/v1/webhooks/events')).json.error.code === 'unavailable');
  await eventually(() => stack.dispatchers.every(({ logs }) => logs.includes('reading settings failed')));
  expect((await merchant.post('/v1/webhooks/events', { type: 'a', data: 1 }, { 'idempotency-key': 'k' })).status).toBe(
    503,
  );

  // The retry comes after the leases have run out.
  receiver.answer(500, 200);
  await publishMany(merchant, 50, () => ({ type: 'held' }));
  await publishMany(merchant, 100);
  await receiver.received(2);
  const aboutSomeone = await merchant.publish({ subjectId: 'u1' });
  await receiver.received(102);
  expect(receiver.requests.map(eventIdOf)).not.toContain(aboutSomeone.id);

  await stack.postgres.start();
  await eventually(
    async () => (await merchant.patch(`/v1/webhooks/endpoints/${paused.id}`, { paused: false })).status === 200,
  );
  await eventually(() => receiver.requests.length >= 153, { timeoutMs: 60_000 });
  await dispatchCount(merchant, 'status=delivered', 152);
  expect(receiver.requests).toHaveLength(153);
});

it('with Kafka away, publishing is refused and nothing is ready; all resumes unaided', async () => {
  await merchant.newEndpoint(receiver.url);
  await stack.kafka.kill();
  const refused = await merchant.post('/v1/webhooks/events', { type: 'a', data: 1 });
  expect([refused.status, refused.json.error.code, refused.headers['retry-after']]).toEqual([
    503,
    'unavailable',
    expect.any(String),
  ]);
  for (const process of stack.processes)
    await eventually(async () => expect(await readinessOf(process)).toContain('Not ready'));

  await stack.kafka.start();
  await stack.allReady();
  await merchant.publish({ data: 2 });
  expect((await receiver.received()).map(dataOf)).toEqual([2]);
});

it('a record from a newer release stops its partition alone, and is kept', async () => {
  for (let n = 0; n < 40; n++) await merchant.newEndpoint(receiver.url);
  await stack.write('queue', 'ML\x02P\0\0\0\x02{}');
  await eventually(async () =>
    expect((await Promise.all(stack.dispatchers.map(readinessOf))).join()).toMatch(
      /queue\/0 waits at offset \d+: record format 2/,
    ),
  );
  const { id } = await merchant.publish();
  await dispatchLike(merchant, id, { status: 'delivered' });
  await dispatchLike(merchant, id, { status: 'pending' });
  expect(await stack.projector.query('SELECT FROM set_aside')).toEqual([]);
});
