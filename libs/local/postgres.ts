import { spawn, type SpawnOptions, spawnSync } from 'node:child_process';
import { closeSync, existsSync, openSync } from 'node:fs';
import { chown, mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { SetupError } from '#runtime/config.js';
import { LocalServer, type ServerPlan } from './local-server.js';
import { freePort, LOOPBACK } from './ports.js';
import { findPostgres } from './postgres-programs.js';
import { run } from './processes.js';

export interface PostgresOptions {
  dir: string;
  /** Set when the data is first made. */
  password: string;
  /** Added to the server's own, which they override. */
  settings?: Record<string, string | number>;
  /** Written into the data directory for the server alone, such as `server.key` and `server.crt`. */
  files?: Record<string, string>;
}

const USER = 'malote';

const SETTINGS = {
  listen_addresses: LOOPBACK,
  unix_socket_directories: '',
  max_connections: 300,
  shared_buffers: '512MB',
  work_mem: '16MB',
  maintenance_work_mem: '128MB',
  max_wal_size: '4GB',
  checkpoint_timeout: '15min',
  wal_level: 'minimal',
  max_wal_senders: 0,
  random_page_cost: 1.1,
  max_locks_per_transaction: 256,
  // A container's /dev/shm is often too small for parallel queries.
  dynamic_shared_memory_type: 'mmap',
  jit: 'off',
  lc_messages: 'C',
  // The details of an error quote the row that caused it.
  log_error_verbosity: 'terse',
};

/** Postgres refuses to run as root, who lends it an unprivileged account. */
function accountToRunAs(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const idOf = (flag: string, name: string) => parseInt(spawnSync('id', [flag, name], { encoding: 'utf8' }).stdout);
  const name = idOf('-u', 'postgres') > 0 ? 'postgres' : 'nobody';
  return { uid: idOf('-u', name), gid: idOf('-g', name) };
}

/** The folder that Postgres's account owns, and the way to run its programs there. */
class Home {
  private readonly account = accountToRunAs();
  /**
   * Root's data folder may lie under one, such as /root, that the lent account cannot pass through. Rather than open
   * those up, root hands Postgres this one folder as a descriptor.
   */
  readonly pathForPostgres;

  constructor(readonly path: string) {
    this.pathForPostgres = this.account && process.platform === 'linux' ? '/proc/self/fd/3' : path;
  }

  async create(): Promise<void> {
    await mkdir(this.path, { recursive: true, mode: 0o700 });
    await this.handOver(this.path);
  }

  async write(name: string, content: string): Promise<void> {
    const file = join(this.path, name);
    await rm(file, { force: true });
    await writeFile(file, content, { mode: 0o600, flag: 'wx' });
    await this.handOver(file);
  }

  async launch<T>(output: number | 'pipe', start: (options: SpawnOptions) => T | Promise<T>): Promise<T> {
    const folder = openSync(this.path, 'r');
    const env = { PATH: process.env.PATH, LC_ALL: 'C', TZ: 'UTC' };
    try {
      return await start({ ...this.account, cwd: '/', env, stdio: ['ignore', output, output, folder] });
    } finally {
      closeSync(folder);
    }
  }

  private async handOver(path: string): Promise<void> {
    if (this.account) await chown(path, this.account.uid, this.account.gid);
  }
}

/** Under another name until it is whole, so that an interrupted first start is simply done again. */
async function initialize(bin: string, home: Home, password: string): Promise<void> {
  await rm(join(home.path, 'new'), { recursive: true, force: true });
  await home.write('password', password);
  const args = [`--pgdata=${home.pathForPostgres}/new`, `--pwfile=${home.pathForPostgres}/password`];
  args.push(`--username=${USER}`, '--auth=scram-sha-256', '--encoding=UTF8', '--locale=C');
  await home.launch('pipe', (options) => run("make Postgres's data", join(bin, 'initdb'), args, options));
  await rm(join(home.path, 'password'));
  await rename(join(home.path, 'new'), join(home.path, 'data'));
}

export class LocalPostgres extends LocalServer {
  /** For DATABASE_URL. */
  readonly url;

  constructor(plan: ServerPlan, password: string) {
    super(plan);
    this.url = `postgres://${USER}:${encodeURIComponent(password)}@${LOOPBACK}:${plan.port}/postgres`;
  }
}

export async function startPostgres({ dir, password, settings, files = {} }: PostgresOptions): Promise<LocalPostgres> {
  const bin = findPostgres();
  if (!bin) throw new SetupError('The Postgres server is not installed.');
  await mkdir(dir, { recursive: true, mode: 0o700 });
  const home = new Home(resolve(dir, 'home'));
  await home.create();
  if (!existsSync(join(home.path, 'data'))) await initialize(bin, home, password);
  for (const [name, content] of Object.entries(files)) await home.write(join('data', name), content);

  const port = await freePort();
  const flags = Object.entries({ ...SETTINGS, port, ...settings }).map(([name, value]) => `--${name}=${value}`);
  const args = ['-D', `${home.pathForPostgres}/data`, ...flags];
  const plan: ServerPlan = {
    name: 'Postgres',
    dir: resolve(dir),
    port,
    stopSignal: 'SIGINT',
    orphanSignal: 'SIGINT',
    async spawn(log) {
      // After a kill it may name a zombie or a stranger. Shared memory still keeps a second server off this data.
      await rm(join(home.path, 'data/postmaster.pid'), { force: true });
      return home.launch(log, (options) => spawn(join(bin, 'postgres'), args, { ...options, detached: true }));
    },
    isReady: (log) => log.includes('ready to accept connections'),
    isEarly: (log) => log.includes('pre-existing shared memory block'),
  };
  const postgres = new LocalPostgres(plan, password);
  await postgres.start();
  return postgres;
}
