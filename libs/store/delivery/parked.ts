import type pg from 'pg';
import { Batcher } from '#runtime/batcher.js';
import { persist } from '#runtime/loops.js';
import type { Database } from '../database.js';
import { commitChanges } from './commit-parked.js';
import type { Changes, ParkedRow, StageTime } from './parked-row.js';

const BYTES_PER_READ = 8 * 1024 * 1024;
// This table goes from empty to millions of rows and back faster than its statistics follow.
const INDEXES_ONLY =
  'SET enable_seqscan = off; SET enable_bitmapscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off; SET jit = off';
const COLUMNS = `dispatch_id AS "dispatchId", attempts_made AS "attemptsMade", retries_used AS "retriesUsed",
  waiting_since_ms AS "waitingSinceMs", due_at_ms AS "dueAtMs", position, order_key AS "orderKey", parcel`;

export class ParkedStore {
  private readonly writer: pg.Pool;
  private readonly readers: pg.Pool;
  private readonly writes = new Batcher((all: Changes[]) =>
    persist('parking work', () => commitChanges(this.writer, all)),
  );

  constructor(database: Database) {
    this.writer = database.openPool(1, INDEXES_ONLY);
    this.readers = database.openPool(3, INDEXES_ONLY);
  }

  /** Tries until it succeeds. Gives the endpoint's rows that are no longer blocked. */
  async write(changes: Changes): Promise<StageTime[]> {
    return (await this.writes.add(changes)).filter(({ endpointId }) => endpointId === changes.endpointId);
  }

  /** The oldest rows due by their stage's time, each followed by some of the rows that it blocks. */
  due(endpointId: string, cutoffs: StageTime[], except: string[], limit: number): Promise<ParkedRow[]> {
    return this.read(
      `WITH heads AS (
         SELECT head.* FROM json_to_recordset($2) AS cutoff ("retriesUsed" integer, "dueAtMs" bigint), LATERAL (
           SELECT ctid AS place, due_at_ms, position, order_key FROM parked
           WHERE endpoint_id = $1 AND NOT blocked AND retries_used = cutoff."retriesUsed"
             AND due_at_ms <= cutoff."dueAtMs" AND dispatch_id <> ALL ($3)
           ORDER BY due_at_ms, position LIMIT $4) AS head
         ORDER BY due_at_ms, position LIMIT $4),
       chosen AS (
         SELECT place, due_at_ms AS head_due, position AS head_position FROM heads
         UNION ALL
         SELECT follower.place, due_at_ms, position FROM heads, LATERAL (
           SELECT ctid AS place FROM parked
           WHERE endpoint_id = $1 AND order_key = heads.order_key AND position > heads.position
           ORDER BY position LIMIT $4 / (SELECT count(*) FROM heads) - 1) AS follower
         WHERE heads.order_key IS NOT NULL)
       SELECT ${COLUMNS} FROM (
         SELECT parked.*, row_number() OVER taken AS rank, sum(length(parcel)) OVER taken - length(parcel) AS bytes_before
         FROM chosen JOIN parked ON ctid = place
         WINDOW taken AS (ORDER BY head_due, head_position, position ROWS UNBOUNDED PRECEDING)) AS ranked
       WHERE bytes_before < ${BYTES_PER_READ} ORDER BY rank`,
      [endpointId, JSON.stringify(cutoffs), except, limit],
    );
  }

  /** When the first row of each of these stages is due; a stage with no rows is left out. */
  nextDue(endpointId: string, stages: number[], except: string[]): Promise<StageTime[]> {
    return this.read(
      `SELECT stage AS "retriesUsed", due_at_ms AS "dueAtMs" FROM unnest($2::integer[]) AS stage, LATERAL (
         SELECT due_at_ms FROM parked
         WHERE endpoint_id = $1 AND NOT blocked AND retries_used = stage AND dispatch_id <> ALL ($3)
         ORDER BY due_at_ms LIMIT 1) AS first`,
      [endpointId, stages, except],
    );
  }

  /** Which of these order keys have rows, and whether any key of the endpoint has. */
  async orderKeysAmong(endpointId: string, keys: string[]): Promise<{ found: string[]; hasAny: boolean }> {
    const [row] = await this.read<{ found: string[]; hasAny: boolean }>(
      `SELECT ARRAY(SELECT key FROM unnest($2::text[]) AS key,
                    LATERAL (SELECT FROM parked WHERE endpoint_id = $1 AND order_key = key LIMIT 1) AS one) AS found,
              EXISTS (SELECT FROM parked WHERE endpoint_id = $1 AND order_key IS NOT NULL) AS "hasAny"`,
      [endpointId, keys],
    );
    return row!;
  }

  /** Makes the retries that were already waiting at `atMs` due then. */
  async release(endpointId: string, atMs: number): Promise<void> {
    await this.read(
      `UPDATE parked SET due_at_ms = $2
       WHERE endpoint_id = $1 AND NOT blocked AND retries_used > 0 AND due_at_ms > $2 AND waiting_since_ms <= $2`,
      [endpointId, atMs],
    );
  }

  /** Hops along the index from one endpoint to the next, so the cost does not grow with their backlogs. */
  async endpointIds(): Promise<string[]> {
    const rows = await this.read<{ id: string }>(
      `WITH RECURSIVE found (id) AS (
         SELECT min(endpoint_id) FROM parked WHERE NOT blocked
         UNION ALL
         SELECT (SELECT min(endpoint_id) FROM parked WHERE NOT blocked AND endpoint_id > id) FROM found WHERE id IS NOT NULL)
       SELECT id FROM found WHERE id IS NOT NULL`,
    );
    return rows.map(({ id }) => id);
  }

  subjectsAmong(subjectKeys: string[]): Promise<{ endpointId: string; subjectKey: string }[]> {
    return this.read(
      'SELECT DISTINCT endpoint_id AS "endpointId", subject_key AS "subjectKey" FROM parked WHERE subject_key = ANY ($1)',
      [subjectKeys],
    );
  }

  /** One page, by dispatch id. */
  ofSubject(endpointId: string, subjectKey: string, afterDispatchId: string): Promise<ParkedRow[]> {
    return this.read(
      `WITH of_subject AS MATERIALIZED (SELECT * FROM parked WHERE subject_key = $2)
       SELECT ${COLUMNS} FROM of_subject WHERE endpoint_id = $1 AND dispatch_id > $3 ORDER BY dispatch_id LIMIT 100`,
      [endpointId, subjectKey, afterDispatchId],
    );
  }

  /** From Postgres's statistics, a second or two behind. */
  async estimatedCount(): Promise<number> {
    const [row] = await this.read<{ count: number }>(`SELECT pg_stat_get_live_tuples('parked'::regclass) AS count`);
    return row!.count;
  }

  async close(): Promise<void> {
    await Promise.all([this.writer.end(), this.readers.end()]);
  }

  private async read<Row extends object>(text: string, values: unknown[] = []): Promise<Row[]> {
    return (await this.readers.query<Row>(text, values)).rows;
  }
}
