import { freePort } from '#local/ports.js';
import { query, scratchEnvironment, untilReady } from '#local/scratch.js';
import { Api } from './api.js';
import { Cli, type Env } from './cli.js';

export { query };

export interface MaloteOptions {
  /** Overrides. With KAFKA_BROKERS or DATABASE_URL, that server is used instead of the run's. */
  env?: Env;
  /** All by default. */
  roles?: string[];
}

/** The settings of a new, empty Malote on the run's Kafka and Postgres. */
export const newEnvironment = (overrides?: Env): Promise<Env> =>
  scratchEnvironment(process.env.TEST_KAFKA_BROKERS!, process.env.TEST_DATABASE_URL!, overrides);

/** One `malote serve` process. It keeps its port through restarts. */
export class Malote {
  readonly url;
  /** The API with the admin key. */
  readonly admin;
  private readonly runs: Cli[] = [];
  private readonly others: Malote[] = [];

  private constructor(
    readonly env: Env,
    private readonly roles?: string[],
  ) {
    this.url = `http://127.0.0.1:${env.MALOTE_PORT}`;
    this.admin = new Api(this.url, env.MALOTE_ADMIN_KEY);
  }

  /** Starts a process with exactly these settings, on a free port. */
  static async on(env: Env, roles?: string[]): Promise<Malote> {
    const malote = new Malote({ ...env, MALOTE_PORT: String(await freePort()) }, roles);
    await malote.start();
    return malote;
  }

  /** All that it has printed, through restarts. */
  get logs(): string {
    return this.runs.map((run) => run.output).join('');
  }

  get process(): Cli {
    return this.runs.at(-1)!;
  }

  newMerchant(fields?: object) {
    return this.admin.newMerchant(fields);
  }

  query(sql: string, values?: unknown[]) {
    return query<any>(this.env.DATABASE_URL!, sql, values);
  }

  /** A further process on the same topics, database and keys. */
  async startAnother({ env, roles }: MaloteOptions = {}): Promise<Malote> {
    const other = await Malote.on({ ...this.env, ...env }, roles);
    this.others.push(other);
    return other;
  }

  /** Resolves when `/readyz` answers 200. Rejects, with the logs, if the process exits first. */
  async start(changes: Env = {}): Promise<void> {
    Object.assign(this.env, changes);
    const run = new Cli(['serve', ...(this.roles ? ['--role', this.roles.join()] : [])], { env: this.env });
    this.runs.push(run);
    await untilReady(run, this.url);
  }

  /** SIGTERM. Gives the exit code once it has drained. */
  stop() {
    return this.process.end('SIGTERM');
  }

  kill() {
    return this.process.end('SIGKILL');
  }

  /** For SIGSTOP and SIGCONT. */
  signal(signal: NodeJS.Signals): void {
    this.process.child.kill(signal);
  }

  async restart(changes?: Env): Promise<void> {
    await this.stop();
    await this.start(changes);
  }

  /** For `afterAll`: kills this process and those started from it. */
  async close(): Promise<void> {
    await Promise.all([this.kill(), ...this.others.map((other) => other.close())]);
  }
}

export async function startMalote({ env, roles }: MaloteOptions = {}): Promise<Malote> {
  return Malote.on(await newEnvironment(env), roles);
}
