import type { PoolClient } from 'pg';
import type { Database } from '../database.js';

// Every statement here is written for one index. A new slice has no statistics, and would be scanned instead.
const BY_INDEX = ['seqscan', 'bitmapscan', 'sort', 'hashjoin', 'mergejoin', 'material', 'memoize']
  .map((plan) => `SET LOCAL enable_${plan} = off;`)
  .concat('SET LOCAL jit = off; SET LOCAL max_parallel_workers_per_gather = 0;')
  .join(' ');

const LOCK_NOT_AVAILABLE = '55P03';
export const isLockTimeout = (error: unknown): boolean => (error as { code?: string }).code === LOCK_NOT_AVAILABLE;

export type Work<T> = (client: PoolClient) => Promise<T>;

async function transaction<T>(database: Database, begin: string, work: Work<T>): Promise<T> {
  const client = await database.pool.connect();
  try {
    await client.query(begin);
    const result = await work(client);
    await client.query('COMMIT');
    client.release();
    return result;
  } catch (error) {
    await client.query('ROLLBACK').then(
      () => client.release(),
      () => client.release(true),
    );
    throw error;
  }
}

/** Everything that `work` reads is from one moment. */
export const reading = <T>(database: Database, work: Work<T>): Promise<T> =>
  transaction(
    database,
    `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; ${BY_INDEX} SET LOCAL statement_timeout = '20s'`,
    work,
  );

/**
 * Writers take turns, across processes: an event's record and its facts are on different partitions, and may reach
 * two of them at once. `schema` names a rebuild's own copy of the tables, which has its own turns.
 */
export async function writing<T>(database: Database, work: Work<T>, schema?: string): Promise<T> {
  const searchPath = `SELECT set_config('search_path', '${schema},' || current_setting('search_path'), true);`;
  const begin = `BEGIN; ${BY_INDEX} ${schema ? searchPath : ''} SET LOCAL lock_timeout = '3s';
    SELECT pg_advisory_xact_lock(hashtext('read model ${schema ?? ''}'))`;
  try {
    return await transaction(database, begin, work);
  } catch (error) {
    if (isLockTimeout(error)) await evictFrozenWriter(database);
    throw error;
  }
}

/** No timeout of Postgres's ends a session whose client froze in the middle of a COPY. */
async function evictFrozenWriter(database: Database): Promise<void> {
  await database.pool.query(
    `SELECT pg_terminate_backend(pid) FROM pg_stat_activity JOIN pg_locks USING (pid)
     WHERE datname = current_database() AND locktype = 'advisory' AND granted
       AND objid = hashtext('read model ')::oid AND wait_event = 'ClientRead'
       AND query LIKE 'COPY %' AND query_start < now() - interval '5s'`,
  );
}
