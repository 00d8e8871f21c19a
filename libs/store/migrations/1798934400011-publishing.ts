import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Publishing1798934400011 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE idempotency_claims (
        name text COLLATE "C" PRIMARY KEY,
        body_hash text NOT NULL,
        event_id text NOT NULL,
        claimed_at timestamptz NOT NULL,
        lease_until_ms bigint
      ) WITH (fillfactor = 50, autovacuum_vacuum_scale_factor = 0.05);
      CREATE INDEX ON idempotency_claims (claimed_at);

      CREATE TABLE event_types (
        merchant_id text COLLATE "C" NOT NULL,
        name text COLLATE "C" NOT NULL,
        description text,
        schemas json NOT NULL,
        created_at timestamptz NOT NULL,
        updated_at timestamptz NOT NULL,
        deleted boolean NOT NULL,
        revision bigint NOT NULL,
        PRIMARY KEY (merchant_id, name)
      );
      CREATE INDEX ON event_types (revision);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE event_types, idempotency_claims');
  }
}
