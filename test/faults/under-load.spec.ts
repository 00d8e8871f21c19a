import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { eventually, Merchant } from '../support/index.js';
import { startDeployment } from './deployment.js';
import { DOOMED_SCHEDULE, fateOf, Traffic } from './traffic.js';

const IS_LONG = process.env.FAULTS === 'long';
const SEED = Number(process.env.FAULT_SEED ?? 1);
const { brokers, events, perSecond } = IS_LONG
  ? { brokers: 3, events: 1_000_000, perSecond: 5000 }
  : { brokers: 1, events: 0, perSecond: 400 };
const PATIENCE = { timeoutMs: IS_LONG ? 300_000 : 90_000, intervalMs: 200 };
const TOPICS = ['events', 'commands', 'queue', 'retry.1s', 'retry.5s', 'retry.30s', 'dispatches'];

const draws = fc.sample(fc.noBias(fc.nat(1e6)), { seed: SEED, numRuns: 500 });
const draw = (below: number) => draws.pop()! % below;
const anyOf = (choices) => choices[draw(choices.length)];

let stack, merchant;
const traffic = new Traffic(perSecond);

async function crash(victim) {
  await victim.kill();
  await sleep(draw(1500));
  await victim.start();
}

const FAULTS = {
  'SIGKILL of a gateway': () => crash(anyOf(stack.gateways)),
  'SIGKILL of a dispatcher': () => crash(anyOf(stack.dispatchers)),
  'SIGKILL of the projector and the scheduler': () => Promise.all([crash(stack.projector), crash(stack.scheduler)]),
  'SIGKILL of Kafka': () => crash(stack.kafka),
  'SIGKILL of Postgres': () => crash(stack.postgres),
  async 'a frozen dispatcher that wakes after losing its partitions'() {
    const frozen = anyOf(stack.dispatchers);
    const losses = () => frozen.logs.split('a partition was lost').length;
    const lossesBefore = losses();
    frozen.signal('SIGSTOP');
    const owners = "SELECT DISTINCT owner FROM leases WHERE group_id LIKE '%.dispatcher'";
    await eventually(async () => (await frozen.query(owners)).length === 1, PATIENCE);
    await sleep(draw(1500));
    frozen.signal('SIGCONT');
    await eventually(() => losses() > lossesBefore);
  },
  async 'an undecodable record on each topic'() {
    for (const topic of TOPICS) await stack.write(topic, 'ML\x01?not a record', draw(4));
    await eventually(async () =>
      expect(await stack.projector.query('SELECT DISTINCT topic FROM set_aside')).toHaveLength(TOPICS.length),
    );
  },
  ...(IS_LONG && {
    async 'the loss of one broker in three'() {
      const node = anyOf(stack.kafka.nodes);
      await node.kill();
      const target = traffic.delivered + 10 * perSecond;
      await eventually(() => traffic.delivered > target, PATIENCE);
      await node.start();
    },
  }),
};

const GENTLE_FAULTS = {
  async 'a rolling restart'() {
    for (const process of stack.processes) {
      expect(await process.stop()).toBe(0);
      await process.start();
    }
  },
  async "the deletion of every group's offsets"() {
    const consumers = [...stack.dispatchers, stack.projector, stack.scheduler];
    await Promise.all(consumers.map((consumer) => consumer.stop()));
    await stack.deleteGroups(['dispatcher', 'projector', 'scheduler']);
    await Promise.all(consumers.map((consumer) => consumer.start()));
  },
};

/** Until every process is ready and all that has been accepted so far, retries included, has been delivered. */
async function settled() {
  await stack.allReady();
  const target = traffic.accepted + perSecond;
  let next = 0;
  await eventually(() => {
    while (traffic.isDelivered[next] || fateOf(next) === 'doomed') next++;
    if (next < target) throw new Error(`Event ${next} (${fateOf(next)}) has had ${traffic.requests[next]} requests`);
  }, PATIENCE);
}

beforeAll(async () => {
  stack = await startDeployment(brokers);
  merchant = await stack.gateways[0].newMerchant();
  await traffic.start(stack.gateways.map(({ url }) => new Merchant(url, merchant.key, merchant.merchantId)));
  await settled();
}, 300_000);

afterAll(async () => {
  process.stderr.write(`Seed ${SEED}: ${traffic.accepted} events, at up to ${perSecond} a second\n`);
  await traffic.close();
  await stack.close();
});

describe(`under load, with seed ${SEED}`, () => {
  const all = { ...FAULTS, ...GENTLE_FAULTS };
  const shuffled = Object.keys(all)
    .map((name) => [draw(1e6), name])
    .sort(([a], [b]) => a - b)
    .map(([, name]) => name);

  it.each(shuffled)(
    '%s loses nothing',
    async (name) => {
      const [before, startedAtMs] = [traffic.duplicates, Date.now()];
      await sleep(draw(500));
      await all[name]();
      await settled();
      const duplicates = traffic.duplicates - before;
      const seconds = Math.round((Date.now() - startedAtMs) / 1000);
      process.stderr.write(`${name}: ${duplicates} duplicates, settled after ${seconds} s\n`);
      expect(duplicates).toBeLessThanOrEqual(name in GENTLE_FAULTS ? 0 : perSecond);
    },
    600_000,
  );

  it('ends with everything delivered in order, no retry chain forked, and the read model agreeing', async () => {
    await traffic.stopAfter(events);
    await eventually(() => expect(traffic.delivered).toBe(traffic.deliverable), PATIENCE);
    expect(traffic.outOfOrder).toEqual([]);

    const unfinished = async () => (await merchant.get('/v1/webhooks/dispatches?status=pending,retry_wait')).json.data;
    await eventually(async () => expect(await unfinished()).toEqual([]), PATIENCE);
    // A crash may repeat one attempt of a chain; a fork would repeat all that follow it.
    const most = traffic.requests.reduce(
      (highest, count, n) => (fateOf(n) === 'doomed' ? Math.max(highest, count) : highest),
      0,
    );
    expect(most).toBeGreaterThanOrEqual(DOOMED_SCHEDULE.length + 1);
    expect(most).toBeLessThanOrEqual(DOOMED_SCHEDULE.length + 3);

    await eventually(async () => {
      const lines = (await merchant.get('/v1/webhooks/dispatches/export?format=jsonl&status=dead_letter')).text
        .trim()
        .split('\n');
      expect(lines.map((line) => fateOf(Number(JSON.parse(line).idempotencyKey.slice(1))))).toEqual(
        Array(traffic.accepted - traffic.deliverable).fill('doomed'),
      );
      const { totals } = (await merchant.get('/v1/webhooks/dispatches/analytics')).json;
      expect(totals).toMatchObject({ total: traffic.accepted, byStatus: { delivered: traffic.delivered } });
    }, PATIENCE);
    await eventually(async () => expect(await stack.projector.query('SELECT dispatch_id FROM parked')).toEqual([]));
  }, 900_000);
});
