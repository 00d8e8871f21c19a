import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Settings1798934400001 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE settings_clock (revision bigint NOT NULL);
      INSERT INTO settings_clock VALUES (0);

      CREATE TABLE data_keys (
        id integer PRIMARY KEY,
        wrapped bytea NOT NULL,
        active_from timestamptz NOT NULL
      );

      CREATE TABLE endpoints (
        id text COLLATE "C" PRIMARY KEY,
        merchant_id text COLLATE "C" NOT NULL,
        external_id text,
        version integer NOT NULL,
        display_url text NOT NULL,
        sealed_settings bytea NOT NULL,
        sealed_secrets bytea NOT NULL,
        disabled_reason text,
        retries_released_at timestamptz NOT NULL,
        updated_at timestamptz NOT NULL,
        deleted boolean NOT NULL,
        revision bigint NOT NULL
      );
      CREATE INDEX ON endpoints (revision);
      CREATE INDEX ON endpoints (merchant_id, id);
      CREATE UNIQUE INDEX ON endpoints (merchant_id, external_id) WHERE NOT deleted;

      CREATE TABLE endpoint_versions (
        endpoint_id text COLLATE "C" NOT NULL REFERENCES endpoints,
        version integer NOT NULL,
        sealed_settings bytea NOT NULL,
        created_at timestamptz NOT NULL,
        PRIMARY KEY (endpoint_id, version)
      );

      CREATE TABLE subjects (
        subject_key text COLLATE "C" NOT NULL,
        merchant_id text COLLATE "C" NOT NULL,
        revoked text[] NOT NULL,
        erased boolean NOT NULL,
        updated_at timestamptz NOT NULL,
        revision bigint NOT NULL,
        PRIMARY KEY (subject_key, merchant_id)
      );
      CREATE INDEX ON subjects (revision);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE subjects, endpoint_versions, endpoints, data_keys, settings_clock');
  }
}
