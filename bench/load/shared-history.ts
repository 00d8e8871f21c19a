import type { Bench, Case } from '../bench.js';
import type { Stack } from '../stack/stack.js';
import { type History, seedHistory } from './history.js';

/** For the cases that only read. Seeding millions of events takes minutes, so they share one history. */
export const ON_HISTORY = {
  store: 'history',
  stack: { env: { MALOTE_READS_PER_SECOND: '100000' } },
} satisfies Partial<Case>;

type Seeded = History & { count: number; seedingSeconds: number };
const seeded = new WeakMap<Stack, Seeded>();

/** A history of `--count` events, seeded by whichever case asks first. */
export async function historyOf(bench: Bench): Promise<Seeded> {
  if (!seeded.has(bench.stack)) {
    const { count = 500_000 } = bench.options;
    const startedAtMs = performance.now();
    const history = await seedHistory(bench, count);
    seeded.set(bench.stack, { ...history, count, seedingSeconds: (performance.now() - startedAtMs) / 1000 });
  }
  return seeded.get(bench.stack)!;
}
