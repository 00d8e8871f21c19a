import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Accounts1798934400010 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE merchants (
        id text COLLATE "C" PRIMARY KEY,
        name text NOT NULL,
        platform_id text COLLATE "C" REFERENCES merchants,
        external_id text,
        sandbox boolean NOT NULL,
        revision bigint NOT NULL
      );
      CREATE INDEX ON merchants (revision);
      CREATE INDEX ON merchants (platform_id, id);
      CREATE UNIQUE INDEX ON merchants (external_id, coalesce(platform_id, ''));

      CREATE TABLE api_keys (
        id text COLLATE "C" PRIMARY KEY,
        merchant_id text COLLATE "C" NOT NULL REFERENCES merchants,
        name text,
        hash text NOT NULL,
        hint text NOT NULL,
        scopes text[] NOT NULL,
        expires_at timestamptz,
        revoked boolean NOT NULL,
        revision bigint NOT NULL
      );
      CREATE INDEX ON api_keys (revision);
      CREATE INDEX ON api_keys (merchant_id, id);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE api_keys, merchants');
  }
}
