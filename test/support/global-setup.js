// Jest loads this file outside its module mapping, so these imports are of the build.
import { randomBytes } from 'node:crypto';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startKafka } from '#local/kafka.js';
import { startPostgres } from '#local/postgres.js';

/** One Kafka and one Postgres for the whole run. Each Malote in a test has its own topics and database in them. */
export default async function setUp() {
  const dir = await mkdtemp(join(tmpdir(), 'malote-test-'));
  const [kafka, postgres] = await Promise.all([
    startKafka({ dir: join(dir, 'kafka') }),
    startPostgres({ dir: join(dir, 'postgres'), password: randomBytes(16).toString('hex') }),
  ]);
  process.env.TEST_KAFKA_BROKERS = kafka.brokers;
  process.env.TEST_DATABASE_URL = postgres.url;
  process.env.TEST_DIR = dir;
  globalThis.testServers = { kafka, postgres };
}
