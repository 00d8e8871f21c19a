import { ApiError, ConnectionError, UnexpectedAnswerError } from './errors.js';

const FIRST_BACKOFF_MS = 250;
const LONGEST_BACKOFF_MS = 8000;
/** A caller told to wait longer than this would rather know than hang. */
const LONGEST_WAIT_MS = 60_000;

/** The header holds seconds or a date. */
export function retryAfterMsOf(header: string | null, nowMs: number): number | undefined {
  if (!header) return undefined;
  const waitMs = /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - nowMs;
  return Number.isNaN(waitMs) ? undefined : Math.max(0, waitMs);
}

export const systemCodeOf = (error: unknown): string | undefined =>
  error instanceof Error ? (systemCodeOf(error.cause) ?? (error as { code?: string }).code) : undefined;

/**
 * How long to wait before trying again, or undefined to give up. A call that is not repeatable is tried again only
 * when it is certain that it did nothing. `jitter` is between 0 and 1.
 */
export function retryDelayMs(error: unknown, isRepeatable: boolean, retries: number, jitter: number) {
  const answer = error instanceof ApiError || error instanceof UnexpectedAnswerError ? error : undefined;
  const didNothing = answer ? answer.statusCode === 429 : systemCodeOf(error) === 'ECONNREFUSED';
  const mayPass = answer ? answer.statusCode >= 500 : error instanceof ConnectionError;
  if (!didNothing && !(isRepeatable && mayPass)) return undefined;

  const backoffMs = Math.min(FIRST_BACKOFF_MS * 2 ** retries, LONGEST_BACKOFF_MS) * (0.5 + jitter / 2);
  const askedMs = answer?.retryAfterMs ?? 0;
  return askedMs > LONGEST_WAIT_MS ? undefined : askedMs + backoffMs;
}

export function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', wake);
      resolve();
    };
    const timer = setTimeout(wake, signal?.aborted ? 0 : ms);
    signal?.addEventListener('abort', wake);
  });
}
