// Jest loads this file outside its module mapping, so these imports are of the build.
import { startScratchServers } from '#local/scratch.js';

/** One Kafka and one Postgres for the whole run. Each Malote in a test has its own topics and database in them. */
export default async function setUp() {
  const { dir, kafka, postgres } = await startScratchServers('test');
  process.env.TEST_KAFKA_BROKERS = kafka.brokers;
  process.env.TEST_DATABASE_URL = postgres.url;
  process.env.TEST_DIR = dir;
  globalThis.testServers = { dir, kafka, postgres };
}
