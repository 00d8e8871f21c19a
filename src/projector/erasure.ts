import type { PoolClient } from 'pg';
import { eventTable } from '#store/read-model/tables.js';
import { EventChange } from './changes.js';
import { writeChanges } from './write.js';

const REVISIONS_PER_STEP = 5000;
const EVENTS_PER_STEP = 1000;

/**
 * Purges what was written before its subject was erased, inside `writing`, and says if more remains. Every write
 * checks its own subjects, so writing an event again with no change is all that it takes.
 */
export async function purgeErased(client: PoolClient, retentionMs: number): Promise<boolean> {
  const { rows } = await client.query<{ done: number; latest: number }>(
    'SELECT coalesce((SELECT max(revision) FROM erasure_progress), 0) AS done, revision AS latest FROM settings_clock',
  );
  const { done, latest } = rows[0]!;
  const through = Math.min(latest, done + REVISIONS_PER_STEP);
  const events = await eventTable.read(
    client,
    `SELECT ${eventTable.selection('e')} FROM subjects s, LATERAL (
       SELECT * FROM events WHERE subject_key = s.subject_key AND NOT is_erased
         AND (replace(s.merchant_id, 'bus_', '')::uuid IN (merchant_id, platform_id)) IS TRUE OFFSET 0
     ) e WHERE s.revision > $1 AND s.revision <= $2 AND s.erased LIMIT ${EVENTS_PER_STEP}`,
    [done, through],
  );
  // Both a platform and its sub-account may have erased the subject.
  const changes = new Map(events.map((row) => [row.id, new EventChange(row.id, row.merchantId, undefined)]));
  await writeChanges(client, [...changes.values()], retentionMs);
  if (events.length === EVENTS_PER_STEP) return true;
  await client.query(`DELETE FROM erasure_progress; INSERT INTO erasure_progress VALUES (${through})`);
  return through < latest;
}
