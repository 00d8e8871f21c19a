import type { Case, TrafficPlan } from '../bench.js';

const topRate = (name: string, about: string, plan: TrafficPlan): Case => ({
  name,
  about,
  run: async (bench) => bench.report(await bench.flood(await bench.traffic(plan))),
});

export const single = topRate('single', '1 KB events, one a request, to one endpoint', {});

const latency: Case = {
  name: 'latency',
  about: 'Publish to arrival at --rate events a second (200)',
  async run(bench) {
    const { rate = 200 } = bench.options;
    const traffic = await bench.traffic();
    await bench.warmUp(traffic);
    bench.report(await bench.sustain(traffic, (seconds) => traffic.pace(rate, seconds)));
  },
};

export const basics = [
  single,
  topRate('fanout', 'Each event to ten endpoints', { endpoints: 10 }),
  topRate('large', '32 KB events', { bytes: 32_000 }),
  latency,
];
