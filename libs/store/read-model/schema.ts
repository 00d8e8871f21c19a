/** Partitioned by the time in the event's id. */
export const SLICED_TABLES = ['events', 'event_records', 'event_tags', 'dispatches'];
/** These name the slice of each row in `slice_ms`. */
export const SUMMARY_TABLES = ['rollup_changes', 'rollups', 'tallies'];
export const READ_MODEL_TABLES = [...SLICED_TABLES, ...SUMMARY_TABLES, 'erasure_progress'];

/** A list's index, and its twin for a platform's search, which costs nothing on other merchants' rows. */
const ownedIndexes = (table: string, columns: string, where = 'true') => `
  CREATE INDEX ON ${table} (merchant_id, ${columns}) WHERE ${where};
  CREATE INDEX ON ${table} (platform_id, ${columns}) WHERE platform_id IS NOT NULL AND ${where};`;

const ROLLUP_COLUMNS = `
  merchant_id uuid NOT NULL, platform_id uuid, endpoint_id uuid NOT NULL,
  start_ms bigint NOT NULL, slice_ms bigint NOT NULL,
  event_type text COLLATE "C" NOT NULL, kind text NOT NULL, figures bytea NOT NULL`;

/**
 * The first migration and every rebuild make the tables from this.
 *
 * Only the indexes of lists are `NULLS FIRST`, as lists ask to be ordered. Postgres therefore cannot serve a list by
 * walking all ids and filtering, which looks cheap to it and takes seconds when nothing matches.
 */
export const READ_MODEL_SCHEMA = `
  CREATE TABLE events (
    id uuid PRIMARY KEY, merchant_id uuid NOT NULL, platform_id uuid,
    is_stored boolean NOT NULL, is_routed boolean NOT NULL, is_erased boolean NOT NULL, status smallint NOT NULL,
    pending integer NOT NULL, failed integer NOT NULL, delivered integer NOT NULL,
    type text COLLATE "C", resource text COLLATE "C", resource_id text COLLATE "C",
    idempotency_key text COLLATE "C", subject_key text COLLATE "C",
    payload_hash text, schema_version text, occurred_at_ms bigint, tags json
  ) PARTITION BY RANGE (id);
  ${ownedIndexes('events', 'status, id NULLS FIRST', 'is_stored')}
  ${ownedIndexes('events', 'type, status, id NULLS FIRST')}
  ${ownedIndexes('events', 'resource, status, id NULLS FIRST', 'resource IS NOT NULL')}
  CREATE INDEX ON events (resource_id, merchant_id, id NULLS FIRST) WHERE resource_id IS NOT NULL;
  CREATE INDEX ON events (idempotency_key, merchant_id, id NULLS FIRST) WHERE idempotency_key IS NOT NULL;
  CREATE INDEX ON events (subject_key) WHERE subject_key IS NOT NULL AND NOT is_erased;

  CREATE TABLE event_records (event_id uuid PRIMARY KEY, record bytea NOT NULL) PARTITION BY RANGE (event_id);
  ALTER TABLE event_records ALTER record SET STORAGE EXTERNAL;

  CREATE TABLE event_tags (
    event_id uuid NOT NULL, merchant_id uuid NOT NULL, platform_id uuid, tag text COLLATE "C" NOT NULL
  ) PARTITION BY RANGE (event_id);
  ${ownedIndexes('event_tags', 'tag, event_id NULLS FIRST')}

  CREATE TABLE dispatches (
    id uuid NOT NULL, event_id uuid NOT NULL, endpoint_id uuid NOT NULL, merchant_id uuid NOT NULL,
    outcome_code integer NOT NULL, trigger smallint NOT NULL, status smallint NOT NULL,
    event_status smallint, response_status_code smallint, decided_by_attempt integer NOT NULL,
    decided_after_ms bigint NOT NULL, updated_after_ms bigint NOT NULL,
    next_attempt_at_ms bigint, last_attempt_at_ms bigint, attempts integer NOT NULL, response_time integer,
    reason smallint, platform_id uuid, replay_id uuid, request_id text COLLATE "C",
    event_type text COLLATE "C" NOT NULL, kind text NOT NULL, endpoint text NOT NULL,
    detail text, consent json, history json NOT NULL
  ) PARTITION BY RANGE (event_id);
  ALTER TABLE dispatches ALTER history SET STORAGE EXTERNAL;
  CREATE INDEX ON dispatches (event_id, endpoint_id);
  ${ownedIndexes('dispatches', 'outcome_code, id NULLS FIRST')}
  CREATE INDEX ON dispatches (endpoint_id, outcome_code, id NULLS FIRST);
  CREATE INDEX ON dispatches (endpoint_id, event_status, event_id NULLS FIRST) WHERE event_status IS NOT NULL;
  CREATE INDEX ON dispatches (replay_id, outcome_code, id NULLS FIRST) WHERE replay_id IS NOT NULL;
  CREATE INDEX ON dispatches (request_id, id NULLS FIRST) WHERE request_id IS NOT NULL;

  CREATE TABLE rollup_changes (${ROLLUP_COLUMNS});
  ${ownedIndexes('rollup_changes', 'start_ms')}

  CREATE TABLE rollups (grain smallint NOT NULL, ${ROLLUP_COLUMNS}) WITH (toast_tuple_target = 8160);
  ${ownedIndexes('rollups', 'grain, start_ms, endpoint_id, event_type')}

  CREATE TABLE tallies (
    owner_id uuid, slice_ms bigint, status smallint, count bigint NOT NULL, PRIMARY KEY (owner_id, slice_ms, status)
  ) WITH (fillfactor = 50);

  CREATE TABLE erasure_progress (revision bigint NOT NULL);
`;
