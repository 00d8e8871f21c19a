import type { MigrationInterface, QueryRunner } from 'typeorm';
import { READ_MODEL_SCHEMA, READ_MODEL_TABLES } from '../read-model/schema.js';

export class ReadModel1798934400020 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(READ_MODEL_SCHEMA);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`DROP TABLE ${READ_MODEL_TABLES.join()}`);
  }
}
