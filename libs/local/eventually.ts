import { setTimeout as sleep } from 'node:timers/promises';

/** Runs `check` until it neither throws nor returns false, and gives what it returned. */
export async function eventually<T>(check: () => T | Promise<T>, { timeoutMs = 30_000, intervalMs = 50 } = {}) {
  const giveUpAtMs = Date.now() + timeoutMs;
  for (; ; await sleep(intervalMs)) {
    try {
      const result = await check();
      if (result === false) throw new Error(`Still false after ${timeoutMs} ms: ${String(check)}`);
      return result as Exclude<T, false>;
    } catch (error) {
      if (Date.now() > giveUpAtMs) throw error;
    }
  }
}
