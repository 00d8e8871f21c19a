import { DISPATCH_STATUSES, type DispatchStatus } from '#domain/dispatch.js';
import type { Database } from '../database.js';
import { uuidArray } from './columns.js';

export type StatusCounts = Record<DispatchStatus, number>;

export const noDispatches = (): StatusCounts => ({
  pending: 0,
  retry_wait: 0,
  delivered: 0,
  dead_letter: 0,
  suppressed: 0,
});

export const totalOf = (counts: StatusCounts): number => Object.values(counts).reduce((sum, count) => sum + count);

/** The projector keeps a tally of each replay's dispatches, and of each endpoint's unfinished ones. */
export async function talliesOf(database: Database, ids: string[]): Promise<[string, StatusCounts][]> {
  const { rows } = await database.pool.query<{ place: number; status: number; count: number }>(
    `SELECT place, status, sum(count)::bigint AS count
     FROM unnest($1::uuid[]) WITH ORDINALITY wanted (owner_id, place) JOIN tallies USING (owner_id) GROUP BY 1, 2`,
    [uuidArray(ids)],
  );
  const tallies = ids.map((id): [string, StatusCounts] => [id, noDispatches()]);
  for (const { place, status, count } of rows) tallies[place - 1]![1][DISPATCH_STATUSES[status]!] = count;
  return tallies;
}

/** The unfinished dispatches of each endpoint. */
export async function backlogsOf(database: Database, endpointIds: string[]): Promise<Map<string, number>> {
  const tallies = await talliesOf(database, endpointIds);
  return new Map(tallies.map(([id, counts]) => [id, counts.pending + counts.retry_wait]));
}

/** The dispatches that each replay has made, by status. */
export async function replayCountsOf(database: Database, replayIds: string[]): Promise<Map<string, StatusCounts>> {
  return new Map(await talliesOf(database, replayIds));
}
