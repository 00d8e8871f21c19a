import type { Fact } from '#domain/facts.js';
import type { Bench, Case } from '../bench.js';
import { failingOnce } from '../load/behaviours.js';
import { inBatches, oneByOne } from '../load/inlets.js';
import { eventIdIn } from '../load/payloads.js';
import { Latencies } from '../load/tally.js';

const PROMPT_MS = 250;
const SHORT_WAIT_SECONDS = 5;
const MIN_LONG_WAIT_SECONDS = 10;
/** The least share of its scheduled wait that jitter leaves a retry. */
const SHORTEST_SHARE = 0.8;
/** With no success the breaker would open, and on closing it releases retries early by design. */
const ONE_SUCCESS_IN = 20;

/** By event id, from the public facts. */
async function dueTimes({ stack }: Bench): Promise<Map<string, number>> {
  const { log } = await stack.openCore();
  const dueAtMs = new Map<string, number>();
  for await (const { records } of log.scan(await log.ranges(log.topics.dispatches))) {
    for (const { value } of records) {
      const fact = JSON.parse(value.toString()) as Fact;
      if (fact.type === 'DispatchFailed') dueAtMs.set(fact.eventId, Date.parse(fact.nextAttemptAt!));
    }
  }
  return dueAtMs;
}

async function timeRetries(bench: Bench, label: string, waitSeconds: number, count: number, rate: number) {
  const events = Math.ceil((count * ONE_SUCCESS_IN) / (ONE_SUCCESS_IN - 1));
  const retriedAtMs = new Map<string, number>();
  const traffic = await bench.traffic({
    settings: { retrySchedule: [waitSeconds] },
    inlet: inBatches(bench.connections),
    behaviour: failingOnce(
      (serial) => serial < events && serial % ONE_SUCCESS_IN !== 0,
      (request) => retriedAtMs.set(eventIdIn(request)!, Date.now()),
    ),
  });
  const load = async () => {
    await traffic.pace(rate, events / rate);
    traffic.inlet = oneByOne(bench.connections);
    const giveUpAtMs = Date.now() + 2 * waitSeconds * 1000;
    while (retriedAtMs.size < count && Date.now() < giveUpAtMs) await traffic.pace(5 * traffic.merchants.length, 1);
  };
  const measurement = await bench.measure(traffic, load, label);

  const dueAtMs = await dueTimes(bench);
  const lateMs = [...retriedAtMs].map(([eventId, atMs]) => atMs - dueAtMs.get(eventId)!);
  const lateness = new Latencies();
  for (const ms of lateMs) lateness.add(ms);
  const early = lateMs.filter((ms) => ms < 0).length;
  const figures = {
    retries: lateMs.length,
    waitSeconds,
    early,
    percentWithin250Ms: (100 * lateMs.filter((ms) => ms >= 0 && ms <= PROMPT_MS).length) / lateMs.length,
    lateP50Ms: lateness.percentileMs(50),
    lateP99Ms: lateness.percentileMs(99),
    lateMaxMs: lateness.percentileMs(100),
  };
  bench.report({ label, ...measurement, figures });
  if (early > 0) throw new Error(`${early} retries came early`);
}

export const retryTiming: Case = {
  name: 'retry-timing',
  about: 'How near their due time --count retries (100,000) arrive, made at --rate a second (1,500)',
  async run(bench) {
    const { count = 100_000, rate = 1500 } = bench.options;
    await bench.warmUp(
      await bench.traffic({ settings: { retrySchedule: [0.1] }, behaviour: failingOnce((n) => n % 2 === 1) }),
    );
    await timeRetries(bench, 'short', SHORT_WAIT_SECONDS, count, rate);
    const untilAllWaitSeconds = Math.ceil(((count / rate) * (1 + 1 / (ONE_SUCCESS_IN - 1))) / SHORTEST_SHARE) + 1;
    await timeRetries(bench, 'parked', Math.max(MIN_LONG_WAIT_SECONDS, untilAllWaitSeconds), count, rate);
  },
};
