// Loaded with --import into every thread of the Malote under measurement.
import { renameSync, writeFileSync } from 'node:fs';
import type { Session } from 'node:inspector/promises';
import { BroadcastChannel, isMainThread, workerData } from 'node:worker_threads';
import type { ThreadData } from '../../src/role-thread.js';

const toggles = new BroadcastChannel('bench-profile');
toggles.unref();

async function startProfile(): Promise<Session> {
  const session = new (await import('node:inspector/promises')).Session();
  session.connect();
  await session.post('Profiler.enable');
  await session.post('Profiler.start');
  return session;
}

async function writeProfile(session: Session, name: string): Promise<undefined> {
  const { profile } = await session.post('Profiler.stop');
  session.disconnect();
  writeFileSync(`${name}.draft`, JSON.stringify(profile));
  renameSync(`${name}.draft`, `${name}.cpuprofile`);
}

const name = (workerData as Partial<ThreadData> | null)?.name;
if (isMainThread) process.on('SIGUSR2', () => toggles.postMessage('toggle'));
else if (name) {
  // Node 20 does not pass a worker's name on to the system, where its CPU time is read.
  writeFileSync('/proc/thread-self/comm', name);
  let profiling: Promise<Session | undefined> = Promise.resolve(undefined);
  toggles.onmessage = () => {
    profiling = profiling.then((session) => (session ? writeProfile(session, name) : startProfile()));
  };
}
