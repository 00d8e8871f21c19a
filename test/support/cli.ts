import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { end, hasExited, tether } from '#local/processes.js';

export const MAIN = fileURLToPath(new URL('../../dist/src/main.js', import.meta.url));

export type Env = Record<string, string | undefined>;

export interface CliOptions {
  env?: Env;
  /** By default the run's scratch folder, away from the developer's own `.env` and data folder. */
  cwd?: string;
  input?: string | Buffer;
}

/** The environment of the tests, without the developer's own settings for Malote. */
export const plainEnv = (): Env =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(MALOTE_|KAFKA_|DATABASE_URL)/.test(name)));

/** The built `malote` command, running. */
export class Cli {
  stdout = '';
  stderr = '';
  readonly child;
  /** The exit code, or null after a signal. */
  readonly exited: Promise<number | null>;

  constructor(args: string[], { env, cwd = process.env.TEST_DIR, input }: CliOptions = {}) {
    this.child = spawn(process.execPath, [MAIN, ...args], { cwd, env: { ...plainEnv(), ...env } });
    tether(this.child, 'SIGKILL');
    this.child.stdin.on('error', () => undefined).end(input);
    this.child.stdout.setEncoding('utf8').on('data', (text) => (this.stdout += text));
    this.child.stderr.setEncoding('utf8').on('data', (text) => (this.stderr += text));
    this.exited = once(this.child, 'close').then(([code]) => code);
  }

  get output(): string {
    return this.stdout + this.stderr;
  }

  get isRunning(): boolean {
    return !hasExited(this.child);
  }

  /** Sends the signal and waits for the exit code. */
  async end(signal: NodeJS.Signals = 'SIGTERM'): Promise<number | null> {
    await end(this.child, signal);
    return this.exited;
  }
}

/** Runs a `malote` command to its end. */
export async function runCli(args: string[], options?: CliOptions) {
  const cli = new Cli(args, options);
  const code = await cli.exited;
  return { code, stdout: cli.stdout, stderr: cli.stderr };
}
