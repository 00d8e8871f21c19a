import type { PoolClient } from 'pg';
import { DAY_MS } from '#domain/time.js';
import { uuidAt } from '#store/read-model/columns.js';
import { SLICED_TABLES, SUMMARY_TABLES } from '#store/read-model/schema.js';

/** The events accepted from `fromMs` until `toMs`, and all that is known of them: one partition of each table. */
export interface Slice {
  fromMs: number;
  toMs: number;
}

// More slices free space sooner, and make every list slower.
const SLICES_PER_RETENTION = 15;

const partitionOf = (table: string, { fromMs, toMs }: Slice): string => `${table}_${fromMs / 1000}_${toMs / 1000}`;

export const sliceAt = (slices: Slice[], ms: number): Slice | undefined =>
  slices.find(({ fromMs, toMs }) => fromMs <= ms && ms < toMs);

export async function readSlices(client: PoolClient): Promise<Slice[]> {
  const { rows } = await client.query<{ name: string }>(
    `SELECT inhrelid::regclass::text AS name FROM pg_inherits WHERE inhparent = 'events'::regclass`,
  );
  return rows.map(({ name }) => {
    const [from, to] = name.split('_').slice(-2).map(Number);
    return { fromMs: from! * 1000, toMs: to! * 1000 };
  });
}

/** Whole days or whole seconds, cut short where a slice made under another retention is in the way. */
export function newSliceAt(slices: Slice[], ms: number, retentionMs: number): Slice {
  const shareMs = retentionMs / SLICES_PER_RETENTION;
  const unitMs = shareMs >= DAY_MS ? DAY_MS : 1000;
  const spanMs = Math.ceil(shareMs / unitMs) * unitMs;
  const fromMs = Math.floor(ms / spanMs) * spanMs;
  return {
    fromMs: Math.max(fromMs, ...slices.map(({ toMs }) => toMs).filter((edge) => edge <= ms)),
    toMs: Math.min(fromMs + spanMs, ...slices.map(({ fromMs }) => fromMs).filter((edge) => edge > ms)),
  };
}

export async function createSlice(client: PoolClient, slice: Slice): Promise<void> {
  // Attaching a finished table, unlike creating a partition, does not wait for readers.
  const statements = SLICED_TABLES.map(
    (table) => `
      CREATE TABLE ${partitionOf(table, slice)} (LIKE ${table} INCLUDING STORAGE)
        WITH (toast_tuple_target = 8160, autovacuum_vacuum_scale_factor = 0.1);
      ALTER TABLE ${table} ATTACH PARTITION ${partitionOf(table, slice)}
        FOR VALUES FROM ('${uuidAt(slice.fromMs)}') TO ('${uuidAt(slice.toMs)}')`,
  );
  await client.query(statements.join(';'));
}

export async function dropSlice(client: PoolClient, slice: Slice): Promise<void> {
  await client.query(`
    ${SUMMARY_TABLES.map((table) => `DELETE FROM ${table} WHERE slice_ms = ${slice.fromMs};`).join('')}
    ${BRIEF_LOCKS}; DROP TABLE ${SLICED_TABLES.map((table) => partitionOf(table, slice)).join()}`);
}

/** Readers queue behind a statement that waits for a whole table, so it gives way quickly and is tried again. */
export const BRIEF_LOCKS = `SET LOCAL lock_timeout = '100ms'`;
