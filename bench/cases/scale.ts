import type { Case, TrafficPlan } from '../bench.js';
import { MIB } from '../options.js';

/** Measures one endpoint at the same payload size first, for the cost to be set against. */
const againstSimple = (name: string, about: string, planOf: (count?: number) => TrafficPlan): Case => ({
  name,
  about,
  async run(bench) {
    const plan = planOf(bench.options.count);
    const simple = await bench.flood(await bench.traffic({ bytes: plan.bytes }), 'simple');
    bench.report({ label: 'simple', ...simple });

    const startAtMs = performance.now();
    const traffic = await bench.traffic(plan);
    const setUpSeconds = (performance.now() - startAtMs) / 1000;
    bench.doing('sending each endpoint its first event');
    await traffic.flood({ events: traffic.merchants.length });
    const measurement = await bench.flood(traffic);
    const cpuOverSimple = measurement.cpuUs.total / simple.cpuUs.total;
    bench.report({ ...measurement, figures: { endpoints: traffic.endpoints.length, setUpSeconds, cpuOverSimple } });
  },
});

export const scale = [
  againstSimple('wide-fanout', 'Each event to --count endpoints (1,000)', (endpoints = 1000) => ({ endpoints })),
  againstSimple('heavy-fanout', 'Each 1 MiB event to --count endpoints (100)', (endpoints = 100) => ({
    endpoints,
    bytes: MIB,
  })),
  againstSimple('many-endpoints', '--count endpoints (100,000), ten to a merchant', (count = 100_000) => ({
    merchants: Math.ceil(count / 10),
    endpoints: 10,
  })),
];
