import { rm } from 'node:fs/promises';

export default async function tearDown() {
  const { kafka, postgres } = globalThis.testServers;
  await Promise.all([kafka.kill(), postgres.stop()]);
  await rm(process.env.TEST_DIR, { recursive: true, force: true });
}
