import type pg from 'pg';
import type { Changes, Put, StageTime } from './parked-row.js';

const ROWS_PER_INSERT = 500;

type Unblocked = StageTime & { endpointId: string };

/** Puts, then removes, then unblocks the first row of each order key touched, in one transaction. */
export async function commitChanges(pool: pg.Pool, all: Changes[]): Promise<Unblocked[]> {
  const client = await pool.connect();
  try {
    await client.query('BEGIN');
    await insertRows(client, all);
    await deleteRows(client, all);
    const unblocked = await unblockHeads(client, all);
    await client.query('COMMIT');
    client.release();
    return unblocked;
  } catch (error) {
    client.release(true);
    throw error;
  }
}

async function insertRows(client: pg.PoolClient, all: Changes[]): Promise<void> {
  // One statement may touch a row once, so only the furthest state of each dispatch is sent.
  const furthest = new Map<string, Put & { endpointId: string }>();
  for (const { endpointId, puts } of all) {
    for (const put of puts) {
      if (put.attemptsMade > (furthest.get(put.dispatchId)?.attemptsMade ?? -1))
        furthest.set(put.dispatchId, { ...put, endpointId });
    }
  }
  for (const puts = [...furthest.values()]; puts.length > 0;) {
    const chunk = puts.splice(0, ROWS_PER_INSERT);
    const parcels = chunk.map((put) => put.encodeParcel());
    let end = 1;
    const rows = parcels.map(({ length }, n) => Object.assign(chunk[n]!, { start: (end += length) - length, length }));
    // The parcels travel as one binary parameter, at half the cost of an array.
    await client.query(
      `INSERT INTO parked SELECT "dispatchId", "endpointId", "attemptsMade", "retriesUsed", "waitingSinceMs", "dueAtMs",
         "position", "orderKey", "orderKey" IS NOT NULL, "subjectKey", substr($2::bytea, start, length)
       FROM json_to_recordset($1) AS put ("dispatchId" text, "endpointId" text, "attemptsMade" integer,
         "retriesUsed" integer, "waitingSinceMs" bigint, "dueAtMs" bigint, "position" bigint, "orderKey" text,
         "subjectKey" text, start integer, length integer)
       ON CONFLICT (dispatch_id) DO UPDATE SET attempts_made = excluded.attempts_made,
         retries_used = excluded.retries_used, waiting_since_ms = excluded.waiting_since_ms, due_at_ms = excluded.due_at_ms
       WHERE parked.attempts_made < excluded.attempts_made`,
      [JSON.stringify(rows), Buffer.concat(parcels)],
    );
  }
}

async function deleteRows(client: pg.PoolClient, all: Changes[]): Promise<void> {
  const removals = all.flatMap((changes) => changes.removals);
  if (removals.length === 0) return;
  await client.query(
    `DELETE FROM parked USING json_to_recordset($1) AS removal ("dispatchId" text, "unlessAttemptsMade" integer)
     WHERE dispatch_id = "dispatchId" AND attempts_made < "unlessAttemptsMade"`,
    [JSON.stringify(removals)],
  );
}

async function unblockHeads(client: pg.PoolClient, all: Changes[]): Promise<Unblocked[]> {
  const touched = all.flatMap(({ endpointId, puts, removals }) =>
    [...new Set([...puts, ...removals].flatMap(({ orderKey }) => orderKey ?? []))].map((key) => ({
      endpoint: endpointId,
      key,
    })),
  );
  if (touched.length === 0) return [];
  const { rows } = await client.query<Unblocked>(
    `WITH unblocked AS (
       UPDATE parked SET blocked = false WHERE blocked AND dispatch_id = ANY (ARRAY(
         SELECT (SELECT dispatch_id FROM parked WHERE endpoint_id = endpoint AND order_key = key ORDER BY position LIMIT 1)
         FROM json_to_recordset($1) AS touched (endpoint text, key text)))
       RETURNING endpoint_id, retries_used, due_at_ms)
     SELECT endpoint_id AS "endpointId", retries_used AS "retriesUsed", min(due_at_ms) AS "dueAtMs" FROM unblocked GROUP BY 1, 2`,
    [JSON.stringify(touched)],
  );
  return rows;
}
