import type { Traffic } from '../load/traffic.js';
import type { Stack } from '../stack/stack.js';
import { LagWatch } from './lag-watch.js';
import { CPU_PARTS, type CpuUse, cpuUse, type DiskUse, diskUse, growth, sum } from './usage.js';

export interface Measurement {
  perSecond: number;
  /** From the publish call to arrival at the receiver. */
  p50Ms?: number;
  p99Ms?: number;
  delivered: number;
  lost: number;
  duplicated: number;
  refused: number;
  /** For each delivery. `total` leaves out `bench`. */
  cpuUs: CpuUse & { total: number };
  storedBytes: DiskUse;
  worstLagMs?: number;
}

/** Runs `load`, and waits for all that the streams owe. Latency and lag are those of the first stream. */
export async function measure(
  stack: Stack,
  streams: Traffic[],
  load: () => Promise<unknown>,
  signal: AbortSignal,
): Promise<Measurement> {
  const tallies = streams.map(({ tally }) => tally);
  const total = (key: 'delivered' | 'duplicated' | 'refused' | 'owed') => sum(tallies.map((tally) => tally[key]));
  const counts = () => ({ delivered: total('delivered'), duplicated: total('duplicated'), refused: total('refused') });
  const { untilArrival } = tallies[0]!;
  untilArrival.reset();
  const before = { disk: await diskUse(stack), cpu: cpuUse(stack), counts: counts() };
  const lag = new LagWatch(stack.admin, streams[0]!, signal);

  const startAtMs = performance.now();
  await load();
  await Promise.all(streams.map((stream) => stream.drain()));
  const seconds = (Math.max(...tallies.map((tally) => tally.lastArrivalAtMs)) - startAtMs) / 1000;
  // The read model's work on these deliveries is part of their cost.
  await lag.finish();

  const { delivered, duplicated, refused } = growth(before.counts, counts(), 1);
  if (delivered === 0) throw new Error(`Nothing was delivered; ${total('owed')} owed, ${refused} refused`);
  const cpuUs = growth(before.cpu, cpuUse(stack), delivered / 1000);
  return {
    perSecond: delivered / seconds,
    p50Ms: untilArrival.percentileMs(50),
    p99Ms: untilArrival.percentileMs(99),
    delivered,
    lost: total('owed'),
    duplicated,
    refused,
    cpuUs: { total: sum(CPU_PARTS.map((part) => cpuUs[part])), ...cpuUs },
    storedBytes: growth(before.disk, await diskUse(stack), delivered),
    worstLagMs: lag.worstMs,
  };
}
