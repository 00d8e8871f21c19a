import type { DispatchStatus } from './dispatch.js';

/** An event has the first of these that it has for any endpoint. */
export const EVENT_STATUSES = ['pending', 'failed', 'delivered', 'suppressed'] as const;
export type EventStatus = (typeof EVENT_STATUSES)[number];

export const EVENT_STATUS_OF: Record<DispatchStatus, EventStatus> = {
  pending: 'pending',
  retry_wait: 'pending',
  dead_letter: 'failed',
  delivered: 'delivered',
  suppressed: 'suppressed',
};

export const isFinal = (status: DispatchStatus): boolean => EVENT_STATUS_OF[status] !== 'pending';

/**
 * Of an event's dispatches to one endpoint, oldest first, the one that gives its status there: the latest, except
 * that a suppression after a delivery is ignored.
 */
export function decidingDispatch<Dispatch extends { status: DispatchStatus }>(dispatches: Dispatch[]): Dispatch {
  const wasDelivered = dispatches.some(({ status }) => status === 'delivered');
  return dispatches.findLast(({ status }) => !wasDelivered || status !== 'suppressed')!;
}
