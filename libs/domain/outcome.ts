import type { Dispatch, Outcome, Verdict } from './dispatch.js';

const JITTER = 0.2;
const MAX_RETRY_AFTER_MS = 24 * 3_600_000;

/** Between 0.8 and 1.2. Derived, not drawn, so that a retry decided twice waits as long both times. */
export function jitterOf(dispatchId: string, attempt: number): number {
  const mixed = Math.imul(parseInt(dispatchId.slice(-8), 16) ^ Math.imul(attempt, 0x9e3779b1), 0x85ebca6b) >>> 0;
  return 1 - JITTER + (2 * JITTER * mixed) / 2 ** 32;
}

export const retryAfterMsOf = (verdict: Verdict): number =>
  Math.min(('retryAfterMs' in verdict && verdict.retryAfterMs) || 0, MAX_RETRY_AFTER_MS);

export const nextAttemptOf = (dispatch: Dispatch): number => (dispatch.retry?.attemptsMade ?? 0) + 1;

export function decideOutcome(dispatch: Dispatch, verdict: Verdict, retrySchedule: number[], nowMs: number): Outcome {
  if (verdict.kind === 'delivered') return { status: 'delivered' };
  if (verdict.kind === 'permanent') return { status: 'dead_letter', reason: verdict.reason, detail: verdict.detail };

  const attemptsMade = nextAttemptOf(dispatch);
  const used = dispatch.retry?.retriesUsed ?? 0;
  const wait = (retriesUsed: number, waitMs: number): Outcome => ({
    status: 'retry_wait',
    retry: { attemptsMade, retriesUsed, waitingSinceMs: nowMs, dueAtMs: nowMs + Math.ceil(waitMs) },
  });
  if (verdict.kind === 'credentials') return wait(used, 0);

  const delaySeconds = retrySchedule[used];
  if (delaySeconds === undefined) return { status: 'dead_letter', reason: 'attempts_exhausted' };
  return wait(used + 1, Math.max(delaySeconds * 1000 * jitterOf(dispatch.id, attemptsMade), retryAfterMsOf(verdict)));
}

/** How long the rest of a schedule would last if every attempt failed at once. */
export const remainingScheduleMs = (retrySchedule: number[], retriesUsed: number): number =>
  retrySchedule.slice(retriesUsed).reduce((sum, seconds) => sum + seconds * 1000, 0);
