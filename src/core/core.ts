import type { DynamicModule, LoggerService } from '@nestjs/common';
import { Log } from '#log/log.js';
import { Config, SetupError } from '#runtime/config.js';
import { Keyring } from '#runtime/keyring.js';
import { logger } from '#runtime/logger.js';
import { persist } from '#runtime/loops.js';
import { Readiness } from '#runtime/readiness.js';
import { Database, openDatabase } from '#store/database.js';
import { PostgresLedger } from '#store/delivery/postgres-ledger.js';
import { isOutage } from '#store/outage.js';
import { openKeyring } from '#store/settings/data-keys.js';
import { Settings } from '#store/settings/settings.js';

const START_PATIENCE_MS = 15_000;

/** What every role stands on. Each part can be injected by its class. */
export interface Core {
  config: Config;
  database: Database;
  keyring: Keyring;
  log: Log;
  settings: Settings;
  readiness: Readiness;
}

export interface RunningRole {
  /** Drains. */
  close(): Promise<void>;
}

/** The servers may be starting too, or busy. */
function patiently<T>(step: string, attempt: () => Promise<T>, isWorthRepeating = (_error: unknown) => true) {
  const giveUpAtMs = Date.now() + START_PATIENCE_MS;
  return persist(step, attempt, (error) => Date.now() > giveUpAtMs || !isWorthRepeating(error));
}

/** Migrates the database and creates the topics, safely when several processes start at once. */
export async function openCore(config: Config): Promise<Core> {
  logger.level = config.logLevel;
  const database = await patiently('connecting to Postgres', () => openDatabase(config.databaseUrl));
  await patiently('migrating the database', () => database.migrate(), isOutage);
  const keyring = await patiently('opening the data keys', () => openKeyring(database, config), isOutage);
  const openLog = () => database.exclusively('topics', () => Log.open(config, new PostgresLedger(database, keyring)));
  const log = await patiently('preparing the Kafka topics', openLog).catch((error: Error) => {
    throw new SetupError(`Cannot prepare the topics at KAFKA_BROKERS: ${error.message}`);
  });
  return { config, database, keyring, log, settings: new Settings(database), readiness: new Readiness() };
}

export async function closeCore({ settings, log, database }: Core): Promise<void> {
  await settings.stop();
  await log.close();
  await database.destroy();
}

class CoreModule {}

/** A root module for Nest: the role's own, with the core's parts available everywhere in it. */
export function withCore(core: Core, role: NonNullable<DynamicModule['imports']>[number]): DynamicModule {
  const providers = [
    { provide: Config, useValue: core.config },
    { provide: Database, useValue: core.database },
    { provide: Keyring, useValue: core.keyring },
    { provide: Log, useValue: core.log },
    { provide: Settings, useValue: core.settings },
    { provide: Readiness, useValue: core.readiness },
  ];
  return { module: CoreModule, global: true, imports: [role], providers, exports: providers };
}

export const nestLogger: LoggerService = {
  log: (message: unknown) => logger.debug(String(message)),
  warn: (message: unknown) => logger.warn(String(message)),
  error: (err: unknown) => logger.error({ err }, 'Nest reported an error'),
};
