import { DateTime } from 'luxon';
import type { Verdict } from '#domain/dispatch.js';
import { type HttpResponse, isSuccess } from './http/message.js';

export const DELIVERED: Verdict = { kind: 'delivered' };
export const CREDENTIALS: Verdict = { kind: 'credentials' };

/** `detail` is stored in the clear, so it quotes nothing from the response but numbers. */
export const permanent = (detail: string): Verdict => ({ kind: 'permanent', reason: 'permanent_response', detail });

function retryAfterMsOf(response: HttpResponse | undefined, nowMs: number): number | undefined {
  const text = response?.retryAfter?.trim();
  if (!text) return undefined;
  if (/^\d+(\.\d+)?$/.test(text)) return Math.ceil(Number(text) * 1000);
  const date = [DateTime.fromHTTP(text), DateTime.fromRFC2822(text)].find(({ isValid }) => isValid);
  return date && Math.max(0, date.toMillis() - nowMs);
}

export const throttled = (response: HttpResponse, nowMs: number): Verdict => ({
  kind: 'throttled',
  retryAfterMs: retryAfterMsOf(response, nowMs),
});

/** A 429 or a `Retry-After` slows the whole endpoint; any other failure concerns this dispatch alone. */
export function tryAgain(response: HttpResponse | undefined, nowMs: number): Verdict {
  const retryAfterMs = retryAfterMsOf(response, nowMs);
  const isThrottled = response?.statusCode === 429 || retryAfterMs !== undefined;
  return isThrottled ? { kind: 'throttled', retryAfterMs } : { kind: 'retry' };
}

export const isPassingStatus = ({ statusCode }: HttpResponse): boolean =>
  statusCode === 408 || statusCode === 429 || statusCode >= 500;

/** For a partner's failure that says no more than its status. */
export const failureByStatus = (response: HttpResponse, nowMs: number): Verdict =>
  isPassingStatus(response) ? tryAgain(response, nowMs) : permanent(`the partner answered ${response.statusCode}`);

/** For a merchant's own receiver: only 410 gives up. */
export function receiverVerdict(response: HttpResponse, nowMs: number): Verdict {
  if (isSuccess(response)) return DELIVERED;
  return response.statusCode === 410 ? { kind: 'permanent', reason: 'gone' } : tryAgain(response, nowMs);
}
