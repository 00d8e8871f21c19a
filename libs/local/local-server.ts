import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { open, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { SetupError } from '#runtime/config.js';
import { isListening } from './ports.js';
import { end, hasExited, ignoreMissing, lastLines, tether } from './processes.js';

const PATIENCE_MS = 120_000;

export interface ServerPlan {
  name: string;
  /** Where the log and the record of the running process go. */
  dir: string;
  port: number;
  stopSignal: NodeJS.Signals;
  /** Sent when this process ends without having stopped the server. */
  orphanSignal: NodeJS.Signals;
  /** Spawns detached, so that Ctrl-C reaches Malote alone and the server outlasts its draining. */
  spawn(logFd: number): ChildProcess | Promise<ChildProcess>;
  isReady(log: string): boolean;
  /** Whether a start that failed with this log will work a moment later. */
  isEarly?(log: string): boolean;
}

/** A server as a child process, which can be stopped, killed and started again on the same port and data. */
export class LocalServer {
  readonly port;
  readonly logFile;
  private readonly runFile;
  private child?: ChildProcess;

  constructor(private readonly plan: ServerPlan) {
    this.port = plan.port;
    this.logFile = join(plan.dir, 'server.log');
    this.runFile = join(plan.dir, 'running');
  }

  get pid(): number | undefined {
    return this.child?.pid;
  }

  /** Resolves when the server is ready. */
  async start(): Promise<void> {
    if (this.child && !hasExited(this.child)) return;
    const giveUpAtMs = Date.now() + PATIENCE_MS;
    await this.stopLeftover(giveUpAtMs);
    for (let child = await this.launch(); ; await sleep(25)) {
      const isGone = hasExited(child);
      const log = await readFile(this.logFile, 'utf8');
      if (!isGone && this.plan.isReady(log)) return;
      if (Date.now() > giveUpAtMs || (isGone && !this.plan.isEarly?.(log))) {
        await this.kill();
        throw new SetupError(`${this.plan.name} did not start. From ${this.logFile}:\n${lastLines(log)}`);
      }
      if (isGone) child = await this.launch();
    }
  }

  stop(): Promise<void> {
    return this.end(this.plan.stopSignal);
  }

  kill(): Promise<void> {
    return this.end('SIGKILL');
  }

  /** Starts it again whenever it exits without having been told to. Rejects if it then cannot start. */
  async supervise(): Promise<never> {
    for (;;) {
      const child = this.child!;
      if (!hasExited(child)) await once(child, 'exit');
      if (child.killed) return new Promise(() => undefined);
      console.error(`${this.plan.name} has stopped. Starting it again…`);
      await this.start();
    }
  }

  private async end(signal: NodeJS.Signals): Promise<void> {
    if (this.child) await end(this.child, signal);
    await rm(this.runFile, { force: true });
  }

  private async launch(): Promise<ChildProcess> {
    const log = await open(this.logFile, 'w');
    try {
      const child = (this.child = await this.plan.spawn(log.fd));
      if (child.pid === undefined) await once(child, 'spawn');
      tether(child, this.plan.orphanSignal);
      await writeFile(this.runFile, `${child.pid} ${this.port}`);
      return child;
    } finally {
      await log.close();
    }
  }

  /** A recorded process id may since have gone to a stranger, so it counts only while its port answers too. */
  private async stopLeftover(giveUpAtMs: number): Promise<void> {
    const [pid, port] = (await readFile(this.runFile, 'utf8').catch(ignoreMissing))?.split(' ').map(Number) ?? [];
    if (!pid || !port || !(await isListening(port))) return;
    try {
      process.kill(pid, this.plan.orphanSignal);
    } catch {
      return;
    }
    while (Date.now() < giveUpAtMs && (await isListening(port))) await sleep(50);
  }
}

/** Starts them side by side. When one fails, none is left running. */
export async function startAll(servers: Pick<LocalServer, 'start' | 'stop'>[]): Promise<void> {
  const results = await Promise.allSettled(servers.map((server) => server.start()));
  const failed = results.find((result) => result.status === 'rejected');
  if (!failed) return;
  await Promise.all(servers.map((server) => server.stop()));
  throw failed.reason;
}
