import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Replays1798934400030 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE replays (
        id text COLLATE "C" PRIMARY KEY,
        merchant_id text COLLATE "C" NOT NULL,
        status text NOT NULL,
        request json NOT NULL,
        selection json NOT NULL,
        matched bigint NOT NULL,
        place json NOT NULL,
        step bigint NOT NULL DEFAULT 0,
        final_counts json,
        finished_at timestamptz,
        owner text,
        leased_until timestamptz NOT NULL DEFAULT '-infinity'
      ) WITH (fillfactor = 50);
      CREATE INDEX ON replays (merchant_id, id);
      CREATE INDEX ON replays (merchant_id) WHERE status IN ('running', 'paused');
      CREATE INDEX ON replays (finished_at) WHERE finished_at IS NOT NULL;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE replays');
  }
}
