import { closeSync, mkdirSync, openSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { NodeProcess, type ProcessOptions } from '#local/node-process.js';
import { freePort, LOOPBACK } from '#local/ports.js';
import { lastLines } from '#local/processes.js';
import { query, scratchEnvironment, type ScratchServers, untilReady } from '#local/scratch.js';
import { deleteTopics } from '#log/delete-topics.js';
import { Config, type Environment, type Role, ROLES } from '#runtime/config.js';
import type { Core } from '../../src/core/core.js';
import { Api } from './api.js';

const MAIN = fileURLToPath(new URL('../../src/main.js', import.meta.url));
const PROBE = new URL('thread-probe.js', import.meta.url).href;

export interface Serve {
  roles: readonly Role[];
  pid: number;
  port: number;
  /** With the admin key. */
  admin: Api;
}

export interface StackOptions {
  env?: Environment;
  /** Roles that each get a process of their own. The others share one. */
  apart?: Role[];
}

/** One Malote, with its own topics and database on the shared servers. */
export class Stack {
  serves: Serve[] = [];
  readonly name;
  /** Where its processes run, and write their log. */
  readonly dir;
  private readonly children: NodeProcess[] = [];
  private readonly logFd;
  private core?: Promise<Core>;

  private constructor(
    readonly servers: ScratchServers,
    readonly env: Environment,
    private readonly onDeath: (error: Error) => void,
  ) {
    this.name = env.MALOTE_TOPIC_PREFIX!;
    this.dir = join(servers.dir, this.name);
    mkdirSync(this.dir);
    this.logFd = openSync(join(this.dir, 'malote.log'), 'a');
  }

  static async create(servers: ScratchServers, onDeath: (error: Error) => void): Promise<Stack> {
    return new Stack(servers, await scratchEnvironment(servers.kafka.brokers, servers.postgres.url), onDeath);
  }

  get admin(): Api {
    return this.serving('gateway').admin;
  }

  get lastLogLines(): string {
    return lastLines(readFileSync(join(this.dir, 'malote.log'), 'utf8'));
  }

  serving(role: Role): Serve {
    return this.serves.find(({ roles }) => roles.includes(role))!;
  }

  /** After `stop`, it starts again on the same data and the gateway's same port. */
  async start({ env, apart = [] }: StackOptions = {}): Promise<void> {
    Object.assign(this.env, env);
    this.env.MALOTE_PORT ??= String(await freePort());
    const groups = [ROLES.filter((role) => !apart.includes(role)), ...apart.map((role) => [role])];
    this.serves = await Promise.all(groups.map((roles) => this.serve(roles)));
  }

  async stop(signal: NodeJS.Signals): Promise<void> {
    await Promise.all(this.children.splice(0).map((child) => child.end(signal)));
  }

  /** Ends the process that serves the role, and starts another in its place. */
  async restart(role: Role, signal: NodeJS.Signals): Promise<void> {
    const serve = this.serving(role);
    const place = this.children.findIndex(({ child }) => child.pid === serve.pid);
    await this.children.splice(place, 1)[0]!.end(signal);
    this.serves[this.serves.indexOf(serve)] = await this.serve([...serve.roles]);
  }

  /** Runs a `malote` command to its end. */
  async command(args: string[]): Promise<void> {
    const command = this.launch(args);
    if ((await command.exited) !== 0) throw new Error(`malote ${args.join(' ')} failed:\n${lastLines(command.output)}`);
  }

  query<Row extends object>(sql: string, values?: unknown[]): Promise<Row[]> {
    return query(this.env.DATABASE_URL!, sql, values);
  }

  /** Malote's own libraries in this process, to reach the public topics or to seed data. */
  openCore(): Promise<Core> {
    const config = new Config({ ...this.env, MALOTE_LOG_LEVEL: 'error' });
    return (this.core ??= import('../../src/core/core.js').then(({ openCore }) => openCore(config)));
  }

  async remove(): Promise<void> {
    await this.stop('SIGKILL');
    await this.core?.then((await import('../../src/core/core.js')).closeCore, () => undefined);
    await deleteTopics(new Config(this.env).kafka);
    await query(this.servers.postgres.url, `DROP DATABASE ${this.name} WITH (FORCE)`);
    closeSync(this.logFd);
    rmSync(this.dir, { recursive: true });
  }

  private launch(args: string[], { env, stdoutFd }: ProcessOptions = {}): NodeProcess {
    const options = { cwd: this.dir, env: { ...this.env, ...env }, stdoutFd };
    const child = new NodeProcess(['--import', PROBE, MAIN, ...args], options);
    this.children.push(child);
    return child;
  }

  private async serve(roles: Role[]): Promise<Serve> {
    const port = roles.includes('gateway') ? Number(this.env.MALOTE_PORT) : await freePort();
    const url = `http://${LOOPBACK}:${port}`;
    const args = ['serve', '--role', roles.join()];
    const serve = this.launch(args, { env: { MALOTE_PORT: String(port) }, stdoutFd: this.logFd });
    await untilReady(serve, url);
    void serve.exited.then(() => {
      if (this.children.includes(serve)) this.onDeath(new Error(`Malote exited:\n${lastLines(serve.output)}`));
    });
    return { roles, port, pid: serve.child.pid!, admin: new Api(url, this.env.MALOTE_ADMIN_KEY!) };
  }
}
