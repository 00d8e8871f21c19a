import { Injectable } from '@nestjs/common';
import type { PoolClient } from 'pg';
import type { WaitingOn } from '#domain/endpoint.js';
import { DEFAULT_SCHEMA_VERSION } from '#domain/event.js';
import { isFinal } from '#domain/event-status.js';
import { timeOf } from '#domain/ids.js';
import { isoTime } from '#domain/time.js';
import type { DispatchRow, StoredAttempt } from '#store/read-model/dispatch.entity.js';
import type { EventRow } from '#store/read-model/event.entity.js';
import { eventsById } from '#store/read-model/stored-events.js';
import { EndpointCache } from '#store/settings/endpoint-cache.js';
import type { Attempt, Dispatch } from './dispatch.dto.js';

export const timeOrNull = (ms: number | null): string | null => (ms === null ? null : isoTime(ms));

/** Without what is sealed. */
export const attemptOf = (attempt: StoredAttempt): Attempt => ({
  attempt: attempt.number,
  at: isoTime(attempt.atMs),
  responseTime: attempt.durationMs,
  responseStatusCode: attempt.statusCode,
  error: attempt.error ?? null,
  endpointVersion: attempt.endpointVersion,
  requestHash: attempt.requestHash,
});

function auditLineOf(row: DispatchRow, event: EventRow | undefined, waitingOn: WaitingOn | null): Dispatch {
  const createdAt = isoTime(timeOf(row.id));
  const lastAttemptAt = timeOrNull(row.lastAttemptAtMs);
  return {
    id: row.id,
    merchantId: row.merchantId,
    eventId: row.eventId,
    event: row.eventType,
    endpointId: row.endpointId,
    endpoint: row.endpoint,
    kind: row.kind,
    status: row.status,
    reason: row.reason,
    detail: row.detail,
    waitingOn,
    trigger: row.trigger,
    requestId: row.requestId,
    replayId: row.replayId,
    schemaVersion: event?.schemaVersion ?? DEFAULT_SCHEMA_VERSION,
    consent: row.consent ?? { required: [], stated: {}, revoked: [], decidedAt: lastAttemptAt ?? createdAt },
    attempts: row.attempts,
    nextAttemptAt: timeOrNull(row.nextAttemptAtMs),
    lastAttemptAt,
    responseStatusCode: row.responseStatusCode,
    responseTime: row.responseTime,
    idempotencyKey: event?.idempotencyKey ?? row.eventId,
    payloadHash: event?.payloadHash ?? null,
    createdAt,
  };
}

/** Presents dispatches, with what their events and endpoints add. */
@Injectable()
export class AuditLines {
  constructor(private readonly endpoints: EndpointCache) {}

  /** In the order given. A caller that has the rows' events already passes them, by id. */
  async of(client: PoolClient, rows: DispatchRow[], known?: Map<string, EventRow>): Promise<Dispatch[]> {
    const events = known ?? (await eventsById(client, [...new Set(rows.map(({ eventId }) => eventId))]));
    const waiting = rows.filter(({ status }) => !isFinal(status));
    const holds = await this.holdsOf(client, [...new Set(waiting.map(({ endpointId }) => endpointId))]);
    return rows.map((row) =>
      auditLineOf(row, events.get(row.eventId), isFinal(row.status) ? null : holds.get(row.endpointId)!),
    );
  }

  private async holdsOf(client: PoolClient, endpointIds: string[]): Promise<Map<string, WaitingOn | null>> {
    if (endpointIds.length === 0) return new Map();
    const { rows } = await client.query<{ id: string; hold: WaitingOn | null }>(
      'SELECT id, (SELECT waiting_on FROM endpoint_health WHERE endpoint_id = id) AS hold FROM unnest($1::text[]) id',
      [endpointIds],
    );
    return new Map(rows.map(({ id, hold }) => [id, this.endpoints.get(id)?.settings.paused ? 'paused' : hold]));
  }
}
