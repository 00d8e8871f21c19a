import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { run } from './processes.js';

const pom = await readFile(new URL('kafka-pom.xml', import.meta.url));
const cacheDir = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'malote');
const jarsDir = join(cacheDir, `kafka-${createHash('sha256').update(pom).digest('hex').slice(0, 12)}`);

export const KAFKA_CLASS_PATH = join(jarsDir, '*');

export const hasKafkaJars = (): boolean => existsSync(jarsDir);

/** Maven checks the checksums and honours the user's mirror. The folder appears whole or not at all. */
export async function fetchKafkaJars(): Promise<void> {
  if (hasKafkaJars()) return;
  await mkdir(cacheDir, { recursive: true });
  const scratch = await mkdtemp(join(cacheDir, 'fetching-'));
  try {
    await writeFile(join(scratch, 'pom.xml'), pom);
    const args = ['-B', '-q', '--strict-checksums', 'dependency:copy-dependencies', '-DoutputDirectory=jars'];
    await run("fetch Kafka's jars with Maven", 'mvn', args, { cwd: scratch });
    await rename(join(scratch, 'jars'), jarsDir).catch((error: unknown) => {
      // Another process may have got there first.
      if (!hasKafkaJars()) throw error;
    });
  } finally {
    await rm(scratch, { recursive: true });
  }
}
