import { DISPATCH_STATUSES } from '#domain/dispatch.js';
import { type DispatchRow, REASONS } from './dispatch.entity.js';

export type Ending = Pick<DispatchRow, 'status' | 'reason' | 'responseStatusCode'>;

/** A merchant's dispatches have few of these between them, so one index serves every filter on any of the three. */
export const outcomeCodeOf = ({ status, reason, responseStatusCode }: Ending): number =>
  DISPATCH_STATUSES.indexOf(status) * 100_000 +
  (reason === null ? 0 : REASONS.indexOf(reason) + 1) * 1000 +
  (responseStatusCode ?? 0);

export const endingOf = (code: number): Ending => ({
  status: DISPATCH_STATUSES[Math.floor(code / 100_000)]!,
  reason: REASONS[(Math.floor(code / 1000) % 100) - 1] ?? null,
  responseStatusCode: code % 1000 || null,
});
