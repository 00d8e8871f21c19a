import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Environment } from '#runtime/config.js';
import { end, hasExited, tether } from './processes.js';

export interface ProcessOptions {
  env?: Environment;
  cwd?: string;
  input?: string | Buffer;
  /** An open file that takes the standard output, when there is too much of it to keep in `stdout`. */
  stdoutFd?: number;
}

/** This process's environment, without the developer's own settings for Malote. */
export const plainEnv = (): Environment =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(MALOTE_|KAFKA_|DATABASE_URL)/.test(name)));

/** Node.js as a child process, which does not outlive this one. */
export class NodeProcess {
  stdout = '';
  stderr = '';
  readonly child;
  /** The exit code, or null after a signal. */
  readonly exited: Promise<number | null>;

  constructor(args: string[], { env, cwd, input, stdoutFd }: ProcessOptions = {}) {
    this.child = spawn(process.execPath, args, {
      cwd,
      env: { ...plainEnv(), ...env },
      stdio: ['pipe', stdoutFd ?? 'pipe', 'pipe'],
    });
    tether(this.child, 'SIGKILL');
    this.child.stdin!.on('error', () => undefined).end(input);
    this.child.stdout?.setEncoding('utf8').on('data', (text: string) => (this.stdout += text));
    this.child.stderr!.setEncoding('utf8').on('data', (text: string) => (this.stderr += text));
    this.exited = once(this.child, 'close').then(([code]) => code as number | null);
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
