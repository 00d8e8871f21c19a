import { decidingDispatch, EVENT_STATUS_OF, type EventStatus } from '#domain/event-status.js';
import { groupBy } from '#domain/group-by.js';
import type { DispatchRow } from '#store/read-model/dispatch.entity.js';
import type { EventRow } from '#store/read-model/event.entity.js';
import type { EventChange } from './changes.js';
import { mergeDispatch, summarise } from './dispatch-fold.js';

/** The event's row with the change in it, except for what its dispatches and its subject decide. */
export function eventAfter(change: EventChange, before: EventRow | undefined): EventRow {
  const source = before?.isStored ? before : change.accepted?.header;
  return {
    id: change.id,
    merchantId: before?.merchantId ?? change.merchantId,
    platformId: before?.platformId ?? change.platformId ?? null,
    isStored: source !== undefined,
    isRouted: change.isRouted || (before?.isRouted ?? false),
    isErased: before?.isErased ?? false,
    status: 'pending',
    pending: before?.pending ?? 0,
    failed: before?.failed ?? 0,
    delivered: before?.delivered ?? 0,
    type: source?.type ?? null!,
    resource: source?.resource ?? null,
    resourceId: source?.resourceId ?? null,
    idempotencyKey: source?.idempotencyKey ?? null,
    subjectKey: before?.subjectKey ?? change.subjectKey ?? null,
    payloadHash: source?.payloadHash ?? null!,
    schemaVersion: source?.schemaVersion ?? null,
    occurredAtMs: source?.occurredAtMs ?? null,
    tags: source?.tags ?? null,
  };
}

function countEndpoint(event: EventRow, status: EventStatus | null, weight: number): void {
  if (status !== null && status !== 'suppressed') event[status] += weight;
}

function statusOf({ isRouted, pending, failed, delivered }: EventRow): EventStatus {
  if (!isRouted || pending > 0) return 'pending';
  if (failed > 0) return 'failed';
  return delivered > 0 ? 'delivered' : 'suppressed';
}

/** Merges the change's dispatches with those `stored` for the same endpoints, and judges the event anew. */
export function dispatchesAfter(event: EventRow, change: EventChange, stored: DispatchRow[] = []): DispatchRow[] {
  const dispatches = [...change.dispatches.values()];
  for (const before of stored) {
    countEndpoint(event, before.eventStatus, -1);
    const changed = change.dispatches.get(before.id);
    if (changed) mergeDispatch(changed, before);
    else dispatches.push({ ...before });
  }
  for (const dispatch of dispatches) {
    if (event.isErased) {
      dispatch.history = dispatch.history.map((attempt) => ({
        ...attempt,
        sealedExcerpt: undefined,
        sealedUrl: undefined,
      }));
    }
    dispatch.eventStatus = null;
    summarise(dispatch);
  }
  const byEndpoint = dispatches.length === 1 ? [dispatches] : groupBy(dispatches, (row) => row.endpointId).values();
  for (const siblings of byEndpoint) {
    const deciding = decidingDispatch(siblings.sort((a, b) => (a.id < b.id ? -1 : 1)));
    deciding.eventStatus = EVENT_STATUS_OF[deciding.status];
    countEndpoint(event, deciding.eventStatus, 1);
  }
  event.status = statusOf(event);
  return dispatches;
}
