import { setTimeout as sleep } from 'node:timers/promises';
import type { PoolClient } from 'pg';
import type { SealedEvent } from '#domain/event.js';
import { isId, timeOf } from '#domain/ids.js';
import { decodeEvent } from '#domain/records.js';
import { notFound, Refusal } from '#domain/refusal.js';
import type { Database } from '../database.js';
import { uuidArray } from './columns.js';
import { erasedAmong } from './erasures.js';
import type { EventRow } from './event.entity.js';
import { eventTable, recordTable } from './tables.js';
import { reading, type Work } from './transactions.js';

/** An id younger than this may be on its way through the log. */
const PROJECTED_WITHIN_MS = 5000;
const POLL_MS = 40;

export async function eventsById(client: PoolClient, ids: string[]): Promise<Map<string, EventRow>> {
  const rows = await eventTable.read(
    client,
    `SELECT ${eventTable.selection('e')} FROM events e WHERE id = ANY($1::uuid[]) AND is_stored IS TRUE`,
    [uuidArray(ids)],
  );
  return new Map(rows.map((row) => [row.id, row]));
}

/** By id, with the whole header and the sealed payload. Those of erased subjects are left out. */
export async function sealedEventsOf(client: PoolClient, events: EventRow[]): Promise<Map<string, SealedEvent>> {
  const erased = await erasedAmong(client, events);
  const rows = await recordTable.read(
    client,
    `SELECT ${recordTable.selection('r')} FROM event_records r WHERE event_id = ANY($1::uuid[])`,
    [uuidArray(events.filter((event) => !erased.has(event)).map(({ id }) => id))],
  );
  return new Map(rows.map(({ eventId, record }) => [eventId, decodeEvent(record)]));
}

/** Reads until `find` gives something, for as long as the thing with this id may simply not be projected yet. */
export async function onceProjected<T>(
  database: Database,
  id: string,
  find: Work<T | undefined>,
): Promise<T | undefined> {
  const untilMs = timeOf(id) > Date.now() + PROJECTED_WITHIN_MS ? 0 : timeOf(id) + PROJECTED_WITHIN_MS;
  for (; ; await sleep(POLL_MS)) {
    const found = await reading(database, find);
    if (found !== undefined || Date.now() >= untilMs) return found;
  }
}

export interface EventLookup {
  id: string;
  merchantId: string;
  withSubAccounts?: boolean;
  retentionMs: number;
}

/** Gives what `read` makes of the event. Refuses an unknown, expired or foreign one as `notFound`. */
export async function withEvent<T>(
  database: Database,
  { id, merchantId, withSubAccounts, retentionMs }: EventLookup,
  read: (client: PoolClient, event: EventRow) => Promise<T>,
): Promise<T> {
  if (!isId('wbh', id) || timeOf(id) < Date.now() - retentionMs) throw notFound('event');
  const found = await onceProjected(database, id, async (client) => {
    const event = (await eventsById(client, [id])).get(id);
    const isOwn = event?.merchantId === merchantId || (withSubAccounts && event?.platformId === merchantId);
    return event && isOwn ? { value: await read(client, event) } : undefined;
  });
  if (!found) throw notFound('event');
  return found.value;
}

/** For resend and preview. It waits briefly for a new event, and refuses with `notFound` or `payloadErased`. */
export function loadEvent(database: Database, lookup: EventLookup): Promise<SealedEvent> {
  return withEvent(database, lookup, async (client, event) => {
    const sealed = (await sealedEventsOf(client, [event])).get(event.id);
    if (!sealed) throw new Refusal('payloadErased', 'The subject of this event was erased, and its payload with it');
    return sealed;
  });
}
