import type { PoolClient } from 'pg';
import { DISPATCH_STATUSES } from '#domain/dispatch.js';
import { EVENT_STATUSES, isFinal } from '#domain/event-status.js';
import type { SealedEvent } from '#domain/event.js';
import { groupBy } from '#domain/group-by.js';
import { IdCodec, uuidArray, uuidOf } from '../read-model/columns.js';
import type { EventRow } from '../read-model/event.entity.js';
import { EventSearch } from '../read-model/find-events.js';
import { sealedEventsOf } from '../read-model/stored-events.js';
import type { ReplayRow } from './replay.entity.js';

const UNFINISHED = DISPATCH_STATUSES.flatMap((status, place) => (isFinal(status) ? [] : place));
const endpointIds = new IdCodec('wbe');

/** An event that a replay has come to. */
export interface Candidate {
  id: string;
  /** Absent when its subject was erased. */
  event?: SealedEvent;
  /** Endpoints that have an unfinished dispatch of it, or one that this replay made. */
  barred: string[];
  /** In a replay by status, the endpoints for which it has that status. Absent too if it went to nobody. */
  withStatus?: string[];
}

export interface PageLimits {
  events: number;
  /** The first event is read whatever its size. */
  bytes: number;
}

/** The next events of a replay, oldest first, in a fixed number of queries. Runs inside `reading`. */
export async function readPage(client: PoolClient, replay: ReplayRow, limits: PageLimits): Promise<Candidate[]> {
  const { selection, place } = replay;
  const search = await EventSearch.of(client, selection.events);
  const found = await search.page({ limit: limits.events, ascending: true, after: place.after });
  if (found.length === 0) return [];

  const rows = found.slice(0, await countFitting(client, found, limits.bytes));
  const sealed = await sealedEventsOf(client, rows);
  const dispatches = groupBy(await tellingDispatches(client, replay, rows), ({ place }) => place);
  return rows.map(({ id, status }, index) => {
    const own = dispatches.get(index + 1) ?? [];
    const endpointsWhere = (isBarred: boolean) =>
      own.flatMap((dispatch) => (dispatch.isBarred === isBarred ? endpointIds.from(dispatch.endpointId)! : []));
    const wentToNobody = status === 'suppressed' && own.length === 0;
    const withStatus = selection.events.statuses && !wentToNobody ? endpointsWhere(false) : undefined;
    return { id, event: sealed.get(id), barred: endpointsWhere(true), withStatus };
  });
}

async function countFitting(client: PoolClient, events: EventRow[], maxBytes: number): Promise<number> {
  const { rows } = await client.query<{ count: number }>(
    `SELECT count(*) FROM (
       SELECT sum(coalesce((SELECT length(record) FROM event_records WHERE event_id = wanted), 0)) OVER (ROWS UNBOUNDED PRECEDING) AS bytes
       FROM unnest($1::uuid[]) wanted
     ) sized WHERE bytes <= $2`,
    [uuidArray(events.map(({ id }) => id)), maxBytes],
  );
  return Math.max(1, rows[0]!.count);
}

/** Only the dispatches that bear on where the events go: most of the time, none. `place` counts events from 1. */
async function tellingDispatches(client: PoolClient, { id, selection }: ReplayRow, events: EventRow[]) {
  const statuses = selection.events.statuses?.map((status) => EVENT_STATUSES.indexOf(status)) ?? [];
  const { rows } = await client.query<{ place: number; endpointId: string; isBarred: boolean }>(
    `SELECT place, endpoint_id AS "endpointId", is_barred AS "isBarred"
     FROM unnest($1::uuid[]) WITH ORDINALITY wanted (id, place), LATERAL (
       SELECT endpoint_id, event_status, (status = ANY($2::smallint[]) OR replay_id = $3) IS TRUE AS is_barred
       FROM dispatches WHERE event_id = wanted.id OFFSET 0
     ) d WHERE is_barred OR event_status = ANY($4::smallint[])`,
    [uuidArray(events.map((event) => event.id)), UNFINISHED, uuidOf(id), statuses],
  );
  return rows;
}
