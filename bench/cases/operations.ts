import { setTimeout as sleep } from 'node:timers/promises';
import type { Case } from '../bench.js';
import { inBatches } from '../load/inlets.js';
import { cpuUse, growth, MALOTE_PARTS, sum } from '../measure/usage.js';
import { residentMiBOf } from '../stack/proc.js';

const MEMORY_SAMPLES = 10;
const SETTLING_MS = 5000;

const soak: Case = {
  name: 'soak',
  about: 'Memory and read-model lag at a fixed --rate (80% of the top rate) for --seconds',
  async run(bench) {
    const { seconds, warmUp } = bench.options;
    const traffic = await bench.traffic();
    await bench.warmUp(traffic);
    const topRate = async () =>
      (await bench.measure(traffic, () => traffic.flood({ seconds: 2 * warmUp }), 'top rate')).perSecond;
    const rate = bench.options.rate ?? 0.8 * (bench.rateOf('single') ?? (await topRate()));

    const memoryMiB: number[] = [];
    const sampleMemory = async () => {
      while (memoryMiB.length < MEMORY_SAMPLES) {
        await sleep((seconds * 1000) / MEMORY_SAMPLES, undefined, { signal: bench.signal });
        memoryMiB.push(residentMiBOf(bench.stack.serving('dispatcher').pid));
      }
    };
    const measurement = await bench.measure(traffic, () => Promise.all([traffic.pace(rate, seconds), sampleMemory()]));
    bench.report({ ...measurement, figures: { offeredPerSecond: rate, memoryMiB } });
  },
};

const idle: Case = {
  name: 'idle',
  about: 'CPU with nothing to do, after a burst of work, in percent of a core',
  async run(bench) {
    const { stack, options } = bench;
    await bench.warmUp(await bench.traffic());
    bench.doing('idling');
    await sleep(SETTLING_MS);
    const before = cpuUse(stack);
    await sleep(options.seconds * 1000);
    const percent = growth(before, cpuUse(stack), (options.seconds * 1000) / 100);
    const parts = [...MALOTE_PARTS, 'kafka', 'postgres'] as const;
    const figures = {
      malotePercent: sum(MALOTE_PARTS.map((part) => percent[part])),
      ...Object.fromEntries(parts.map((part) => [`${part}Percent`, percent[part]])),
      memoryMiB: residentMiBOf(stack.serving('dispatcher').pid),
    };
    bench.report({ figures });
  },
};

const rebuild: Case = {
  name: 'rebuild',
  about: '`malote rebuild` over --count delivered events (100,000)',
  async run(bench) {
    const { count: events = 100_000 } = bench.options;
    const traffic = await bench.traffic({ inlet: inBatches(bench.connections) });
    bench.report({ label: 'history', ...(await bench.measure(traffic, () => traffic.flood({ events }), 'history')) });

    bench.doing('rebuilding');
    const startAtMs = performance.now();
    await bench.stack.command(['rebuild']);
    const seconds = (performance.now() - startAtMs) / 1000;
    bench.report({ figures: { events, seconds, eventsPerSecond: events / seconds } });
  },
};

export const operations = [soak, idle, rebuild];
