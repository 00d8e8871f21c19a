import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import { Config, type Environment, type Role, SetupError } from '#runtime/config.js';
import { logger } from '#runtime/logger.js';
import { rest } from '#runtime/loops.js';
import { problemsOf, serveProbes } from './core/probes.js';
import type { ThreadData, ThreadReport } from './role-thread.js';

// Longer than the longest request that an endpoint may be given.
const DRAIN_PATIENCE_MS = 70_000;
// Nearly everything a busy role allocates dies young; a large nursery keeps it out of the old generation.
const NURSERY_MB: Record<Role, number> = { gateway: 96, dispatcher: 192, projector: 192, scheduler: 24 };
// Buffers freed in the background are counted for longer, and set off full collections. The collector's helper
// threads spin while they wait for each other, on cores that the roles need.
const V8_FLAGS = '--no-concurrent-array-buffer-sweeping --no-parallel-scavenge';

export interface Serving {
  /** Resolves when every role can work. */
  ready(): Promise<void>;
  /** Rejects when a role has died. The process must then exit, and leave the rest to its supervisor. */
  failure: Promise<never>;
  /** Drains, and resolves when every role has ended. */
  stop(): Promise<void>;
}

class RoleThread {
  readonly started: Promise<void>;
  readonly ended: Promise<void>;
  private readonly worker: Worker;

  constructor(readonly data: ThreadData) {
    this.worker = new Worker(new URL('./role-thread.js', import.meta.url), {
      name: data.name,
      workerData: data,
      resourceLimits: { maxYoungGenerationSizeMb: NURSERY_MB[data.role] },
    });
    this.ended = new Promise((resolve, reject) => {
      this.worker.on('exit', () => resolve()).on('error', reject);
      this.worker.on(
        'message',
        (report: ThreadReport) => 'setupError' in report && reject(new SetupError(report.setupError)),
      );
    });
    this.started = new Promise((resolve) =>
      this.worker.on('message', (report: ThreadReport) => 'started' in report && resolve()),
    );
  }

  async stop(): Promise<void> {
    this.worker.postMessage('stop');
    const timer = setTimeout(() => {
      logger.warn({ thread: this.data.name }, 'did not drain in time; its unfinished work goes to the next owner');
      void this.worker.terminate();
    }, DRAIN_PATIENCE_MS);
    await this.ended.finally(() => clearTimeout(timer));
  }
}

async function listenForProbes(config: Config, threads: string[]): Promise<{ close(): PromiseLike<unknown> }> {
  const { fastify } = await import('fastify');
  const server = fastify({ forceCloseConnections: true });
  serveProbes(server, threads, config.adminKey);
  await server.listen({ host: config.host, port: config.port }).catch((error: Error) => {
    throw new SetupError(`Cannot listen on MALOTE_PORT: ${error.message}`);
  });
  return { close: () => server.close() };
}

/** Runs each role on a thread of its own, and the dispatcher on several where there are cores for them. */
export async function serve(environment: Environment, roles: readonly Role[]): Promise<Serving> {
  const config = new Config(environment);
  const planned = roles.flatMap((role) =>
    Array.from({ length: role === 'dispatcher' ? config.dispatcherThreads : 1 }, (_, n) => ({
      role,
      name: n === 0 ? role : `${role}-${n + 1}`,
    })),
  );
  setFlagsFromString(V8_FLAGS);
  const names = planned.map(({ name }) => name);
  const probes = roles.includes('gateway') ? undefined : await listenForProbes(config, names);
  const threads = planned.map(
    (thread) => new RoleThread({ ...thread, threads: names, environment: { ...environment } }),
  );

  const failure = Promise.all(threads.map((thread) => thread.ended)).then(() => new Promise<never>(() => undefined));
  await Promise.race([failure, Promise.all(threads.map((thread) => thread.started))]);
  return {
    failure,
    async ready() {
      while ((await Promise.race([failure, problemsOf(names)])).length > 0) await rest(50);
    },
    async stop() {
      await Promise.all(threads.map((thread) => thread.stop()));
      await probes?.close();
    },
  };
}
