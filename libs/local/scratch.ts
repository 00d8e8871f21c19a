// Throwaway servers and installations, for the tests and the benchmarks.
import { randomBytes } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { request } from 'undici';
import type { Environment } from '#runtime/config.js';
import { eventually } from './eventually.js';
import { type LocalKafka, startKafka } from './kafka.js';
import type { NodeProcess } from './node-process.js';
import { LOOPBACK } from './ports.js';
import { type LocalPostgres, startPostgres } from './postgres.js';

export interface ScratchServers {
  dir: string;
  kafka: LocalKafka;
  postgres: LocalPostgres;
}

export async function startScratchServers(purpose: string): Promise<ScratchServers> {
  const dir = await mkdtemp(join(tmpdir(), `malote-${purpose}-`));
  const [kafka, postgres] = await Promise.all([
    startKafka({ dir: join(dir, 'kafka') }),
    startPostgres({ dir: join(dir, 'postgres'), password: randomBytes(16).toString('hex') }),
  ]);
  return { dir, kafka, postgres };
}

/** Runs one statement on a connection of its own, and gives the rows. */
export async function query<Row extends object>(databaseUrl: string, sql: string, values?: unknown[]): Promise<Row[]> {
  const client = new pg.Client(databaseUrl);
  await client.connect();
  return (await client.query<Row>(sql, values).finally(() => client.end())).rows;
}

/** The settings of a new, empty Malote: its own keys, and a topic prefix and a database that share one name. */
export async function scratchEnvironment(
  brokers: string,
  postgresUrl: string,
  overrides: Environment = {},
): Promise<Environment> {
  const name = `t${randomBytes(5).toString('hex')}`;
  if (!overrides.DATABASE_URL) await query(postgresUrl, `CREATE DATABASE ${name}`);
  return {
    KAFKA_BROKERS: brokers,
    DATABASE_URL: new URL(name, postgresUrl).href,
    MALOTE_TOPIC_PREFIX: name,
    MALOTE_HOST: LOOPBACK,
    MALOTE_ADMIN_KEY: randomBytes(24).toString('hex'),
    MALOTE_MASTER_KEY: randomBytes(32).toString('base64'),
    MALOTE_ALLOW_NETWORKS: '127.0.0.0/8,::1/128',
    ...overrides,
  };
}

/** Resolves when `/readyz` answers 200. Rejects, with what it printed, if the process exits first or takes too long. */
export async function untilReady(serve: NodeProcess, url: string): Promise<void> {
  const isReady = async () => {
    const { statusCode, body } = await request(`${url}/readyz`);
    await body.dump();
    return statusCode === 200;
  };
  const isSettled = () => !serve.isRunning || isReady();
  const isInTime = await eventually(isSettled, { timeoutMs: 90_000, intervalMs: 100 }).catch(() => false);
  if (isInTime && serve.isRunning) return;
  await serve.end('SIGKILL');
  throw new Error(`Malote did not become ready:\n${serve.output}`);
}

export async function removeScratchServers({ dir, kafka, postgres }: ScratchServers): Promise<void> {
  await Promise.all([kafka.kill(), postgres.stop()]);
  await rm(dir, { recursive: true, force: true });
}
