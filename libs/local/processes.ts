import { type ChildProcess, spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { SetupError } from '#runtime/config.js';

export const lastLines = (output: string): string => output.trimEnd().split('\n').slice(-20).join('\n');

export const hasExited = (child: ChildProcess): boolean => child.exitCode !== null || child.signalCode !== null;

/** Sends `signal` to the child should this process end first, even by SIGKILL: a shell waits for our pipe to close. */
export function tether(child: ChildProcess, signal: NodeJS.Signals): void {
  const script = `read -r released || kill -s ${signal.slice('SIG'.length)} ${child.pid}`;
  const watcher = spawn('/bin/sh', ['-c', script], { detached: true, stdio: ['pipe', 'ignore', 'ignore'] });
  watcher.stdin.on('error', () => undefined);
  child.once('exit', () => watcher.stdin.end('\n'));
}

/** Resolves once the child has exited. */
export async function end(child: ChildProcess, signal: NodeJS.Signals): Promise<void> {
  if (hasExited(child)) return;
  child.kill(signal);
  child.kill('SIGCONT');
  await once(child, 'exit');
}

/** Runs a program to its end. A failure is reported as `Cannot <purpose>`, with what the program last said. */
export async function run(purpose: string, command: string, args: string[], options: SpawnOptions = {}): Promise<void> {
  const child = spawn(command, args, options);
  await once(child, 'spawn');
  tether(child, 'SIGKILL');
  const [output, errors] = await Promise.all([text(child.stdout!), text(child.stderr!), once(child, 'exit')]);
  if (child.exitCode !== 0) throw new SetupError(`Cannot ${purpose}:\n${lastLines(output + errors)}`);
}

/** For `promise.catch`, where a file may not be there. */
export function ignoreMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
}
