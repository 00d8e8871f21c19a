import pg from 'pg';
import { DataSource, DefaultNamingStrategy } from 'typeorm';
import type { PostgresDriver } from 'typeorm/driver/postgres/PostgresDriver.js';
import { SetupError } from '#runtime/config.js';
import { reportFailure } from '#runtime/loops.js';
import { ENTITIES, MIGRATIONS } from './schema.js';

// Every bigint here is an offset, a count or a time in milliseconds, all far below 2^53.
pg.types.setTypeParser(pg.types.builtins.INT8, Number);

const reportDrop = (error: unknown): void => reportFailure('a Postgres connection', error);

/** Without a listener, a connection that drops while it is checked out would end the process. */
function surviveDrops(pool: pg.Pool): pg.Pool {
  const guarded = new WeakSet<pg.PoolClient>();
  return pool.on('acquire', (client) => {
    if (!guarded.has(client)) guarded.add(client.on('error', reportDrop));
  });
}

class SnakeCaseColumns extends DefaultNamingStrategy {
  override columnName(property: string, custom?: string): string {
    return custom ?? property.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  }
}

export class Database extends DataSource {
  constructor(url: string) {
    super({
      type: 'postgres',
      driver: pg,
      url,
      applicationName: 'malote',
      poolSize: 8,
      connectTimeoutMS: 2000,
      // A frozen process must not keep its locks, nor a vanished server its sockets.
      extra: { keepAlive: true, keepAliveInitialDelayMillis: 5000, idle_in_transaction_session_timeout: 15_000 },
      poolErrorHandler: reportDrop,
      installExtensions: false,
      namingStrategy: new SnakeCaseColumns(),
      entities: ENTITIES,
      migrations: MIGRATIONS,
    });
  }

  /** For the hot paths, which use prepared statements, binary parameters and COPY. */
  get pool(): pg.Pool {
    return (this.driver as PostgresDriver).master as pg.Pool;
  }

  /** A pool apart, for work that must neither wait for the main one nor crowd it. `setup` is run on each connection. */
  openPool(max: number, setup: string): pg.Pool {
    const pool = new pg.Pool({
      ...this.pool.options,
      max,
      connectionTimeoutMillis: 10_000,
      // eslint-disable-next-line @typescript-eslint/no-misused-promises -- pg awaits it, although its types say not
      onConnect: (client) => client.query(setup),
    });
    return surviveDrops(pool.on('error', reportDrop));
  }

  /** Runs `work` while no other process does so under the same name. */
  async exclusively<T>(name: string, work: () => Promise<T>): Promise<T> {
    const holder = this.createQueryRunner();
    try {
      await holder.query('SELECT pg_advisory_lock(hashtext($1))', [name]);
      return await work().finally(() => holder.query('SELECT pg_advisory_unlock(hashtext($1))', [name]));
    } finally {
      await holder.release();
    }
  }

  async migrate(): Promise<void> {
    await this.exclusively('migrations', () => this.runMigrations({ transaction: 'all' }));
  }
}

export async function openDatabase(url: string): Promise<Database> {
  const database = new Database(url);
  try {
    await database.initialize();
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    throw new SetupError(`Cannot connect to Postgres at DATABASE_URL: ${message || code}`);
  }
  surviveDrops(database.pool);
  return database;
}
