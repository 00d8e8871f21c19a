import { LEASE_MS } from '#log/ledger.js';
import type { Database } from '../database.js';

/** Renews the owner's leases and takes the free ones. Gives the running replays that it now holds. */
export async function leaseReplays(database: Database, owner: string): Promise<string[]> {
  const { rows } = await database.pool.query<{ id: string }>(
    `UPDATE replays SET owner = $1, leased_until = now() + $2 * interval '1 ms' WHERE id IN (
       SELECT id FROM replays WHERE status = 'running' AND (owner = $1 OR leased_until < now()) ORDER BY id FOR UPDATE
     ) RETURNING id`,
    [owner, LEASE_MS],
  );
  return rows.map(({ id }) => id);
}

export async function releaseReplays(database: Database, owner: string): Promise<void> {
  await database.pool.query(
    `UPDATE replays SET owner = NULL, leased_until = '-infinity' WHERE owner = $1 AND status IN ('running', 'paused')`,
    [owner],
  );
}
