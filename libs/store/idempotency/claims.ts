import type { Pool } from 'pg';

/** Longer than an append may take. */
export const LEASE_MS = 5000;

const NOW_MS = '(extract(epoch FROM now()) * 1000)::bigint';
const IS_EXPIRED = "claimed_at < now() - interval '24 hours'";
// One text split by the server costs both sides less than an array does.
const WANTED = `unnest(string_to_array($1, ' '), string_to_array($2, ' '), string_to_array($3, ' '))
  WITH ORDINALITY AS wanted (name, body_hash, event_id, position)`;

/** A wish to publish under a key. No field holds a space. */
export interface Claim {
  /** A digest of the merchant and the key. */
  name: string;
  bodyHash: string;
  eventId: string;
}

/** The right to append the key's event, until the lease runs out. */
export interface Lease {
  status: 'leased';
  name: string;
  /** The claim's own, or that of an earlier call which may or may not have appended it. */
  eventId: string;
  /** Also tells this lease from any later one. */
  untilMs: number;
}

export type ClaimOutcome = Lease | { status: 'done'; eventId: string } | { status: 'busy' | 'conflict' };

interface Standing {
  name: string;
  bodyHash: string;
  eventId: string;
  untilMs: number | null;
  isExpired: boolean;
  isAbandoned: boolean;
}

const columnsOf = (claims: Claim[]): string[] =>
  (['name', 'bodyHash', 'eventId'] as const).map((field) => claims.map((claim) => claim[field]).join(' '));

/** Inserts go in the order of their names, so that two gateways cannot deadlock. */
async function insert(pool: Pool, claims: Claim[]): Promise<(Lease | undefined)[]> {
  const { rows } = await pool.query<{ eventIds: string | null; untilMs: number }>({
    name: 'insert-claims',
    text: `WITH made AS (
             INSERT INTO idempotency_claims
             SELECT name, body_hash, event_id, now(), ${NOW_MS} + ${LEASE_MS} FROM ${WANTED}
             ORDER BY name COLLATE "C", position
             ON CONFLICT DO NOTHING RETURNING event_id)
           SELECT string_agg(event_id, ' ') AS "eventIds", ${NOW_MS} + ${LEASE_MS} AS "untilMs" FROM made`,
    values: columnsOf(claims),
  });
  const { eventIds, untilMs } = rows[0]!;
  const made = new Set(eventIds?.split(' '));
  return claims.map(({ name, eventId }) =>
    made.delete(eventId) ? { status: 'leased', name, eventId, untilMs } : undefined,
  );
}

async function standingsOf(pool: Pool, claims: Claim[]): Promise<Map<string, Standing>> {
  const { rows } = await pool.query<Standing>(
    `SELECT name, body_hash AS "bodyHash", event_id AS "eventId", lease_until_ms AS "untilMs",
            ${IS_EXPIRED} AS "isExpired", lease_until_ms < ${NOW_MS} AS "isAbandoned"
     FROM idempotency_claims WHERE name = ANY($1)`,
    [claims.map(({ name }) => name)],
  );
  return new Map(rows.map((row) => [row.name, row]));
}

async function takeOver(pool: Pool, names: string[]): Promise<Map<string, Lease>> {
  if (names.length === 0) return new Map();
  const { rows } = await pool.query<Lease>(
    `UPDATE idempotency_claims SET lease_until_ms = ${NOW_MS} + ${LEASE_MS}
     WHERE name IN (SELECT name FROM idempotency_claims
                    WHERE name = ANY($1) AND lease_until_ms < ${NOW_MS} FOR UPDATE SKIP LOCKED)
     RETURNING 'leased' AS status, name, event_id AS "eventId", lease_until_ms AS "untilMs"`,
    [names],
  );
  return new Map(rows.map((lease) => [lease.name, lease]));
}

async function deleteExpired(pool: Pool, restriction: string, value: unknown): Promise<number> {
  const { rowCount } = await pool.query(
    `DELETE FROM idempotency_claims WHERE name = ANY(ARRAY(
       SELECT name FROM idempotency_claims WHERE ${IS_EXPIRED} ${restriction} FOR UPDATE SKIP LOCKED))`,
    [value],
  );
  return rowCount ?? 0;
}

/** Gives how many it deleted. */
export const sweepClaims = (pool: Pool, limit: number): Promise<number> =>
  deleteExpired(pool, 'ORDER BY claimed_at LIMIT $1', limit);

/** One statement, and so one commit, when every key is new. A `busy` claim is to be made again. */
export async function claimAll(pool: Pool, claims: Claim[]): Promise<ClaimOutcome[]> {
  const inserted = await insert(pool, claims);
  const contested = claims.filter((_, index) => !inserted[index]);
  if (contested.length === 0) return inserted as Lease[];

  const standings = await standingsOf(pool, contested);
  const expired = [...standings.values()].flatMap(({ name, isExpired }) => (isExpired ? name : []));
  if (expired.length > 0) await deleteExpired(pool, 'AND name = ANY($1)', expired);
  for (const name of expired) standings.delete(name);

  const abandoned = contested.filter(({ name, bodyHash }) => {
    const standing = standings.get(name);
    return standing?.isAbandoned && standing.bodyHash === bodyHash;
  });
  const taken = await takeOver(
    pool,
    abandoned.map(({ name }) => name),
  );
  return claims.map(({ name, bodyHash }, index): ClaimOutcome => {
    if (inserted[index]) return inserted[index];
    const standing = standings.get(name);
    if (!standing) return { status: 'busy' };
    if (standing.bodyHash !== bodyHash) return { status: 'conflict' };
    if (standing.untilMs === null) return { status: 'done', eventId: standing.eventId };
    const lease = taken.get(name);
    taken.delete(name);
    return lease ?? { status: 'busy' };
  });
}

/** Does not wait for the disk: were it lost, the lease would run out, and a retry would append under the same id. */
export async function markDone(pool: Pool, leases: Lease[]): Promise<void> {
  await pool.query(
    `UPDATE idempotency_claims SET lease_until_ms = NULL
     WHERE name = ANY(string_to_array($1, ' ')) AND (SELECT set_config('synchronous_commit', 'off', true)) = 'off'`,
    [leases.map(({ name }) => name).join(' ')],
  );
}

const STILL_HELD = '(name, lease_until_ms) IN (SELECT * FROM unnest($1::text[], $2::bigint[]))';
const tokensOf = (leases: Lease[]) => [leases.map(({ name }) => name), leases.map(({ untilMs }) => untilMs)];

/** For events that may be in Kafka: the keys keep their ids, and the next call need not wait. */
export async function abandon(pool: Pool, leases: Lease[]): Promise<void> {
  if (leases.length === 0) return;
  await pool.query(`UPDATE idempotency_claims SET lease_until_ms = 0 WHERE ${STILL_HELD}`, tokensOf(leases));
}

/** For events that were never appended: the keys are as if never used. */
export async function withdraw(pool: Pool, leases: Lease[]): Promise<void> {
  if (leases.length > 0) await pool.query(`DELETE FROM idempotency_claims WHERE ${STILL_HELD}`, tokensOf(leases));
}
