import type { PoolClient } from 'pg';
import { groupBy } from '#domain/group-by.js';
import { timeOf } from '#domain/ids.js';
import { uuidArray, uuidOf } from '#store/read-model/columns.js';
import type { DispatchRow } from '#store/read-model/dispatch.entity.js';
import { erasedAmong } from '#store/read-model/erasures.js';
import type { EventRecordRow, EventRow, EventTagRow } from '#store/read-model/event.entity.js';
import type { RollupChangeRow } from '#store/read-model/rollup.entity.js';
import { dispatchTable, eventTable, recordTable, tagTable } from '#store/read-model/tables.js';
import type { EventChange } from './changes.js';
import { dispatchesAfter, eventAfter } from './event-fold.js';
import { createSlice, newSliceAt, readSlices, type Slice, sliceAt } from './slices.js';
import { Summaries } from './summaries.js';

/**
 * Merges changes into the read model, inside `writing`. Rows that change are taken out and copied in again with the
 * new ones: one statement both finds and removes them, and nothing is quicker to write with than COPY.
 */
export async function writeChanges(
  client: PoolClient,
  given: EventChange[],
  retentionMs: number,
): Promise<RollupChangeRow[]> {
  const slices = await readSlices(client);
  const changes: EventChange[] = [];
  // In the order of their ids, rows go to the ends of the indexes.
  for (const change of given.toSorted((a, b) => (a.id < b.id ? -1 : 1))) {
    const atMs = timeOf(change.id);
    if (!sliceAt(slices, atMs)) {
      const slice = newSliceAt(slices, atMs, retentionMs);
      if (slice.toMs <= Date.now() - retentionMs) continue;
      await createSlice(client, slice);
      slices.push(slice);
    }
    changes.push(change);
  }
  return changes.length === 0 ? [] : merge(client, changes, slices);
}

async function merge(client: PoolClient, changes: EventChange[], slices: Slice[]): Promise<RollupChangeRow[]> {
  const stored = await takeEvents(client, changes);
  const events = changes.map((change) => eventAfter(change, stored.get(change.id)));
  const newlyErased = [...(await erasedAmong(client, events))].filter(({ isErased }) => !isErased);
  for (const event of newlyErased) event.isErased = true;
  const erasedIds = newlyErased.map(({ id }) => id).filter((id) => stored.has(id));
  const known = changes.filter(({ id }) => stored.has(id));
  const storedDispatches = await takeDispatches(client, known, erasedIds);

  const summaries = new Summaries();
  const dispatches: DispatchRow[] = [];
  const records: EventRecordRow[] = [];
  const repeats: EventRecordRow[] = [];
  const tags: EventTagRow[] = [];
  changes.forEach((change, place) => {
    const event = events[place]!;
    const sliceMs = sliceAt(slices, timeOf(event.id))!.fromMs;
    const before = storedDispatches.get(event.id);
    before?.forEach((dispatch) => summaries.count(dispatch, sliceMs, -1));
    for (const dispatch of dispatchesAfter(event, change, before)) {
      summaries.count(dispatch, sliceMs, 1);
      dispatches.push(dispatch);
    }
    if (!change.accepted) return;
    const { id: eventId, merchantId, platformId } = event;
    const isRepeat = stored.get(eventId)?.isStored;
    if (!event.isErased) (isRepeat ? repeats : records).push({ eventId, record: change.accepted.record });
    if (event.tags && !isRepeat)
      new Set(event.tags.map((tag) => tag.toLowerCase())).forEach((tag) =>
        tags.push({ eventId, merchantId, platformId, tag }),
      );
  });

  await recordTable.copy(client, [...records, ...(await takeLesserRecords(client, repeats))]);
  await deleteRecords(client, erasedIds);
  await eventTable.copy(client, events);
  await tagTable.copy(client, tags);
  await dispatchTable.copy(client, dispatches);
  return summaries.write(client);
}

async function takeEvents(client: PoolClient, changes: EventChange[]): Promise<Map<string, EventRow>> {
  const ids = changes.map(({ id }) => id);
  const rows = await eventTable.read(
    client,
    `DELETE FROM events e WHERE id = ANY((SELECT $1::uuid[])::uuid[]) AND id BETWEEN $2 AND $3 RETURNING ${eventTable.selection('e')}`,
    [uuidArray(ids), uuidOf(ids[0]!), uuidOf(ids.at(-1)!)],
  );
  return new Map(rows.map((row) => [row.id, row]));
}

/** By event: those to the endpoints that each change concerns, and all those of the events in `wholly`. */
async function takeDispatches(client: PoolClient, changes: EventChange[], wholly: string[]) {
  const touched = changes.flatMap(({ dispatches }) => [...dispatches.values()]);
  const returning = `RETURNING ${dispatchTable.selection('d')}`;
  const rows: DispatchRow[][] = [];
  if (touched.length > 0) {
    const text = `DELETE FROM dispatches d USING unnest($1::uuid[], $2::uuid[]) touched (event_id, endpoint_id)
      WHERE (d.event_id, d.endpoint_id) = (touched.event_id, touched.endpoint_id) ${returning}`;
    const keys = [touched.map((row) => row.eventId), touched.map((row) => row.endpointId)];
    rows.push(await dispatchTable.read(client, text, keys.map(uuidArray)));
  }
  if (wholly.length > 0) {
    const text = `DELETE FROM dispatches d WHERE event_id = ANY($1::uuid[]) ${returning}`;
    rows.push(await dispatchTable.read(client, text, [uuidArray(wholly)]));
  }
  return groupBy(rows.flat(), (row) => row.eventId);
}

/** Of two records of one event the lesser is kept, as in `Changes`. Gives those that must replace the stored ones. */
async function takeLesserRecords(client: PoolClient, repeats: EventRecordRow[]): Promise<EventRecordRow[]> {
  if (repeats.length === 0) return [];
  const stored = await recordTable.read(
    client,
    `SELECT ${recordTable.selection('r')} FROM event_records r WHERE event_id = ANY($1::uuid[])`,
    [uuidArray(repeats.map(({ eventId }) => eventId))],
  );
  const recordOf = new Map(stored.map(({ eventId, record }) => [eventId, record]));
  const lesser = repeats.filter(({ eventId, record }) => (recordOf.get(eventId)?.compare(record) ?? 1) > 0);
  await deleteRecords(
    client,
    lesser.map(({ eventId }) => eventId),
  );
  return lesser;
}

async function deleteRecords(client: PoolClient, eventIds: string[]): Promise<void> {
  if (eventIds.length === 0) return;
  await client.query('DELETE FROM event_records WHERE event_id = ANY($1::uuid[])', [uuidArray(eventIds)]);
}
