import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Delivery1798934400002 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE topics (name text PRIMARY KEY, partitions integer NOT NULL);

      CREATE TABLE leases (
        group_id text NOT NULL,
        topic text NOT NULL,
        partition integer NOT NULL,
        owner text,
        expires_at timestamptz NOT NULL,
        next_offset bigint NOT NULL DEFAULT 0,
        unfinished json NOT NULL DEFAULT '[]',
        PRIMARY KEY (group_id, topic, partition)
      ) WITH (fillfactor = 30);

      CREATE TABLE set_aside (
        topic text NOT NULL,
        partition integer NOT NULL,
        "offset" bigint NOT NULL,
        cause text NOT NULL,
        sealed_bytes bytea NOT NULL,
        created_at timestamptz NOT NULL,
        PRIMARY KEY (topic, partition, "offset")
      );

      CREATE TABLE parked (
        dispatch_id text COLLATE "C" PRIMARY KEY,
        endpoint_id text COLLATE "C" NOT NULL,
        attempts_made integer NOT NULL,
        retries_used integer NOT NULL,
        waiting_since_ms bigint NOT NULL,
        due_at_ms bigint NOT NULL,
        position bigint NOT NULL,
        order_key text COLLATE "C",
        blocked boolean NOT NULL,
        subject_key text COLLATE "C",
        parcel bytea NOT NULL
      ) WITH (autovacuum_vacuum_scale_factor = 0.02);
      ALTER TABLE parked ALTER parcel SET STORAGE EXTERNAL;
      CREATE INDEX parked_due ON parked (endpoint_id, retries_used, due_at_ms, position) WHERE NOT blocked;
      CREATE INDEX parked_order ON parked (endpoint_id, order_key, position) WHERE order_key IS NOT NULL;
      CREATE INDEX parked_subject ON parked (subject_key) WHERE subject_key IS NOT NULL;

      CREATE TABLE endpoint_health (
        endpoint_id text COLLATE "C" PRIMARY KEY,
        waiting_on text,
        failing_since timestamptz,
        breaker_opened_at timestamptz,
        throttled_until timestamptz,
        updated_at timestamptz NOT NULL
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE endpoint_health, parked, set_aside, leases, topics');
  }
}
