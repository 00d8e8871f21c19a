import { setTimeout as sleep } from 'node:timers/promises';
import { logger } from './logger.js';

const REPORT_EVERY_MS = 10_000;
const lastReportMs = new Map<string, number>();

/** An outage fails the same step many times a second; one line every few seconds says as much. */
export function reportFailure(step: string, error: unknown): void {
  if (Date.now() - (lastReportMs.get(step) ?? 0) < REPORT_EVERY_MS) return;
  lastReportMs.set(step, Date.now());
  logger.warn({ err: error }, `${step} failed and will be tried again`);
}

/** A sleep that ends early, without throwing, when `signal` aborts. */
export const rest = (ms: number, signal?: AbortSignal): Promise<void> =>
  sleep(ms, undefined, { signal }).catch(() => undefined);

/** Tries until it works. Once `shouldGiveUp` holds, a failure is thrown instead. */
export async function persist<T>(
  step: string,
  attempt: () => Promise<T>,
  shouldGiveUp?: (error: unknown) => boolean,
): Promise<T> {
  for (let waitMs = 25; ; waitMs = Math.min(waitMs * 2, 500)) {
    try {
      return await attempt();
    } catch (error) {
      if (shouldGiveUp?.(error)) throw error;
      reportFailure(step, error);
      await sleep(waitMs);
    }
  }
}

/** Runs `task` now, and again `intervalMs` after each run ends, whether or not it failed. */
export class Repeater {
  private readonly stopping = new AbortController();
  private readonly ended: Promise<void>;

  constructor(step: string, intervalMs: number, task: (signal: AbortSignal) => unknown) {
    const { signal } = this.stopping;
    this.ended = (async () => {
      for (await Promise.resolve(); !signal.aborted; await rest(intervalMs, signal)) {
        try {
          await task(signal);
        } catch (error) {
          reportFailure(step, error);
        }
      }
    })();
  }

  /** Waits for a run that is under way. */
  stop(): Promise<void> {
    this.stopping.abort();
    return this.ended;
  }
}

/** Rejects with `expired()` if `work` takes longer than `ms`. The work itself goes on. */
export function within<T>(ms: number, work: Promise<T>, expired: () => Error): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(expired()), ms);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
