import type { Database } from '../database.js';
import type { StatusCounts } from '../read-model/backlog.js';
import type { Place, ReplayRow } from './replay.entity.js';

/**
 * Saves the place, in Postgres and in `replay`. Says false if another gateway has saved one since, or if the place
 * begins a page and the replay is no longer running.
 */
export async function savePlace(database: Database, replay: ReplayRow, place: Place): Promise<boolean> {
  const { rowCount } = await database.pool.query(
    `UPDATE replays SET place = $3, step = step + 1 WHERE id = $1 AND step = $2 AND (status = 'running' OR $4)`,
    [replay.id, replay.step, JSON.stringify(place), place.page === undefined],
  );
  if (rowCount === 0) return false;
  replay.place = place;
  replay.step++;
  return true;
}

export async function completeReplay(database: Database, id: string, counts: StatusCounts): Promise<void> {
  await database.pool.query(
    `UPDATE replays SET status = 'completed', final_counts = $2, finished_at = now() WHERE id = $1 AND status = 'running'`,
    [id, JSON.stringify(counts)],
  );
}
