import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '#local/eventually.js';
import type { Bench, Case, TrafficPlan } from '../bench.js';
import { dripping, hanging, healthy } from '../load/behaviours.js';
import { inBatches } from '../load/inlets.js';
import type { Receiver } from '../load/receiver.js';
import type { Traffic } from '../load/traffic.js';
import { sum } from '../measure/usage.js';
import { residentMiBOf } from '../stack/proc.js';

const HEALTHY_PER_SECOND = 200;
const HOLDING_METRICS = ['malote_backlog_parked', 'malote_backlog_in_memory', 'malote_requests_in_flight'];

/** Four merchants, whose endpoints hang, drip, refuse and allow one request a second. Each has one on every partition. */
class BadEndpoints {
  private constructor(
    private readonly bench: Bench,
    readonly streams: Traffic[],
    private readonly broken: Receiver,
    private readonly closed: Receiver,
  ) {}

  static async make(bench: Bench): Promise<BadEndpoints> {
    const { queue } = (await bench.stack.openCore()).log.topics;
    const [broken, closed] = [await bench.receiver(), await bench.receiver()];
    const plans: TrafficPlan[] = [
      { receiver: broken, behaviour: hanging },
      { receiver: broken, behaviour: dripping },
      { receiver: closed },
      { settings: { rateLimit: 1 } },
    ];
    const common: TrafficPlan = {
      endpoints: queue.partitions,
      fits: (endpointId, slot) => queue.partitionOf(endpointId) === slot,
      inlet: inBatches(bench.connections),
    };
    const streams = await Promise.all(plans.map((plan) => bench.traffic({ ...common, ...plan })));
    closed.close();
    return new BadEndpoints(bench, streams, broken, closed);
  }

  get held(): number {
    return sum(this.streams.map(({ tally }) => tally.owed));
  }

  /** Publishes `perSecond` dispatches a second, and resolves when the dispatcher holds about `count`. */
  async fillTo(count: number, perSecond: number): Promise<void> {
    const { streams, bench } = this;
    const seconds = (count - this.held) / perSecond;
    await Promise.all(streams.map((stream) => stream.pace(perSecond / streams.length / stream.tally.fanout, seconds)));
    const { admin } = bench.stack.serving('dispatcher');
    const isHeld = async () =>
      sum(await Promise.all(HOLDING_METRICS.map((name) => admin.metric(name)))) >= 0.98 * this.held;
    await eventually(() => bench.signal.aborted || isHeld(), { intervalMs: 500, timeoutMs: 300_000 });
  }

  async recover(): Promise<void> {
    for (const stream of this.streams) stream.behaviour = healthy;
    this.broken.close();
    await Promise.all([this.broken.listen(), this.closed.listen()]);
    await this.callEach('PATCH', '', { rateLimit: null });
    await this.callEach('POST', '/retry-now');
    // The requests that were just cut may have become waiting retries only after that call.
    await sleep(1000);
    await this.callEach('POST', '/retry-now');
  }

  private async callEach(method: string, suffix: string, body?: object): Promise<void> {
    const endpoints = this.streams.flatMap((stream) => stream.endpoints);
    const calls = endpoints.map(({ id, merchant }) =>
      this.bench.api(merchant).text(method, `/v1/webhooks/endpoints/${id}${suffix}`, body),
    );
    await Promise.all(calls);
  }
}

export const isolation: Case = {
  name: 'isolation',
  about: 'A healthy endpoint beside --count held dispatches (100,000), and their recovery',
  stack: { apart: ['dispatcher'] },
  async run(bench) {
    const { count = 100_000, seconds } = bench.options;
    const good = await bench.traffic();
    const live = await bench.flood(good, 'live rate');
    bench.report({ label: 'live rate', ...live });
    const alone = await bench.sustain(good, (duration) => good.pace(HEALTHY_PER_SECOND, duration), 'alone');
    bench.report({ label: 'alone', ...alone });

    const bad = await BadEndpoints.make(bench);
    const measureHealthy = async (label: string, until: () => number | Promise<void>) => {
      const measurement = await bench.measure(good, () => good.pace(HEALTHY_PER_SECOND, until()), label);
      const figures = {
        held: bad.held,
        p99OverAlone: measurement.p99Ms! / alone.p99Ms!,
        dispatcherMiB: residentMiBOf(bench.stack.serving('dispatcher').pid),
      };
      // The bad endpoints' work is in the CPU and the bytes, but not in the deliveries that they are divided by.
      bench.report({ label, ...measurement, cpuUs: undefined, storedBytes: undefined, figures });
    };
    for (const [name, size] of Object.entries({ 'a tenth': count / 10, all: count })) {
      await measureHealthy(`pouring ${name}`, () => bad.fillTo(size, bench.options.rate ?? live.perSecond / 2));
      await measureHealthy(`holding ${name}`, () => seconds);
    }

    const drain = await bench.measure(bad.streams, () => bad.recover(), 'recovery');
    bench.report({ label: 'recovery', ...drain, figures: { shareOfLive: drain.perSecond / live.perSecond } });
  },
};
