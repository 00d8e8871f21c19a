import 'reflect-metadata';
import { once } from 'node:events';
import { getPriority, setPriority } from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';
import { collectDefaultMetrics, register } from 'prom-client';
import { Config, type Environment, type Role, SetupError } from '#runtime/config.js';
import { closeCore, type Core, openCore, type RunningRole } from './core/core.js';
import { answerSurveys } from './core/survey.js';

export interface ThreadData {
  role: Role;
  name: string;
  /** Every thread of the process, this one included. */
  threads: string[];
  environment: Environment;
}

export type ThreadReport = { started: true } | { setupError: string };

const ROLE_ENTRIES: Record<Role, () => Promise<{ start(core: Core, threads: string[]): Promise<RunningRole> }>> = {
  gateway: () => import('./gateway/start.js'),
  dispatcher: () => import('./dispatcher/start.js'),
  projector: () => import('./projector/start.js'),
  scheduler: () => import('./scheduler/start.js'),
};

const { role, name, threads, environment } = workerData as ThreadData;
const report = (message: ThreadReport) => parentPort!.postMessage(message);
const stopRequested = once(parentPort!, 'message');
let problems = () => ['starting'];
answerSurveys(name, { problems: () => problems(), metrics: () => register.getMetricsAsJSON() });
// Process-wide figures would be added up once for each thread.
if (name === threads[0]) collectDefaultMetrics({ eventLoopMonitoringPrecision: 250 });
// When the cores are full, what was accepted is sent before more is accepted. Only Linux ranks threads apart.
if (role === 'gateway' && threads.includes('dispatcher') && process.platform === 'linux') {
  setPriority(Math.min(19, getPriority() + 5));
}

try {
  const [core, entry] = await Promise.all([openCore(new Config(environment)), ROLE_ENTRIES[role]()]);
  const running = await entry.start(core, threads);
  problems = () => core.readiness.problems();
  report({ started: true });

  await stopRequested;
  problems = () => ['stopping'];
  await running.close();
  await closeCore(core);
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  report({ setupError: error.message });
}
process.exit();
