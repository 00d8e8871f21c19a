import type { PoolClient } from 'pg';
import { groupBy } from '#domain/group-by.js';
import type { EventRow } from './event.entity.js';

type About = Pick<EventRow, 'merchantId' | 'platformId' | 'subjectKey'>;

/** Asks the settings themselves, so it is right from the moment an erasure commits, whatever the projector has done. */
export async function erasedAmong<Event extends About>(client: PoolClient, events: Event[]): Promise<Set<Event>> {
  const named = events.filter(({ subjectKey }) => subjectKey !== null);
  if (named.length === 0) return new Set();
  const { rows } = await client.query<{ subject_key: string; merchant_id: string }>(
    'SELECT subject_key, merchant_id FROM subjects WHERE subject_key = ANY($1) AND erased',
    [named.map(({ subjectKey }) => subjectKey)],
  );
  const erasures = groupBy(rows, (row) => row.subject_key);
  return new Set(
    named.filter(({ subjectKey, merchantId, platformId }) =>
      erasures.get(subjectKey!)?.some(({ merchant_id: by }) => by === merchantId || by === platformId),
    ),
  );
}
