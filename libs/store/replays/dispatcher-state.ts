import type { PoolClient } from 'pg';
import { type Checkpoint, Progress } from '#log/progress.js';
import type { OffsetRange } from '#log/scan.js';
import type { Database } from '../database.js';

/** Whether the group has handled every record in the ranges. A later part, such as an event's sending, may be unfinished. */
export async function hasHandled(database: Database, groupId: string, ranges: OffsetRange[]): Promise<boolean> {
  const { rows } = await database.pool.query<Checkpoint & { topic: string; partition: number }>(
    'SELECT topic, partition, next_offset AS "nextOffset", unfinished FROM leases WHERE group_id = $1 AND topic = ANY($2)',
    [groupId, [...new Set(ranges.map(({ topic }) => topic))]],
  );
  return ranges.every(({ topic, partition, from, to }) => {
    const { nextOffset = 0, unfinished = [] } =
      rows.find((row) => row.topic === topic && row.partition === partition) ?? {};
    const unhandled = unfinished.filter(([, , mask]) => mask & 1);
    return new Progress({ nextOffset, unfinished: unhandled }, from).firstUnfinished >= to;
  });
}

/** Those endpoints whose first attempts are being parked: paused, dead, throttled or slow. Runs inside `reading`. */
export async function laggingAmong(client: PoolClient, endpointIds: string[]): Promise<Set<string>> {
  const { rows } = await client.query<{ id: string }>(
    `SELECT id FROM unnest($1::text[]) id, LATERAL (
       SELECT FROM parked WHERE endpoint_id = id COLLATE "C" AND retries_used = 0 AND NOT blocked LIMIT 1
     ) one`,
    [endpointIds],
  );
  return new Set(rows.map(({ id }) => id));
}
