import type { DynamicModule, LoggerService } from '@nestjs/common';
import { Log } from '#log/log.js';
import { Config, SetupError } from '#runtime/config.js';
import { Keyring } from '#runtime/keyring.js';
import { logger } from '#runtime/logger.js';
import { persist } from '#runtime/loops.js';
import { Readiness } from '#runtime/readiness.js';
import { Database, openDatabase } from '#store/database.js';
import { PostgresLedger } from '#store/delivery/postgres-ledger.js';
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

/** Migrates the database and creates the topics, safely when several processes start at once. */
export async function openCore(config: Config): Promise<Core> {
  logger.level = config.logLevel;
  const giveUpAtMs = Date.now() + START_PATIENCE_MS;
  const isTooLate = () => Date.now() > giveUpAtMs;
  const database = await persist('connecting to Postgres', () => openDatabase(config.databaseUrl), isTooLate);
  const keyring = await openKeyring(database, config);
  const openLog = () => database.exclusively('topics', () => Log.open(config, new PostgresLedger(database, keyring)));
  const log = await persist('preparing the Kafka topics', openLog, isTooLate).catch((error: Error) => {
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
