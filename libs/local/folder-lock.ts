import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readdir, realpath, rm, writeFile } from 'node:fs/promises';
import { type AddressInfo, connect, createServer } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { SetupError } from '#runtime/config.js';
import { LOOPBACK } from './ports.js';

const ANSWER_PATIENCE_MS = 3000;

interface Claimant {
  dir: string;
  pid: number;
  state: 'asking' | 'holding' | 'leaving';
}

const claimOf = (dir: string, port: number): string => join(dir, `claim-${port}`);

/** Undefined when the claim's process is gone. One that takes the call and stays silent is suspended, as by Ctrl-Z. */
async function ask(dir: string, port: number): Promise<Partial<Claimant> | undefined> {
  const signal = AbortSignal.timeout(ANSWER_PATIENCE_MS);
  const answer = await json(connect({ port, host: LOOPBACK, signal })).catch(() => undefined);
  if (signal.aborted) return { state: 'holding' };
  return (answer as Claimant | undefined)?.dir === dir ? (answer as Claimant) : undefined;
}

/** The other live claims on the folder. Dead ones are cleared away. */
async function rivalsOf(dir: string, ownPort: number): Promise<Partial<Claimant>[]> {
  const ports = (await readdir(dir)).flatMap((name) => /^claim-(\d+)$/.exec(name)?.slice(1).map(Number) ?? []);
  const rivals = [];
  for (const port of ports.filter((port) => port !== ownPort)) {
    const rival = await ask(dir, port);
    if (!rival) await rm(claimOf(dir, port), { force: true });
    else if (existsSync(claimOf(dir, port))) rivals.push(rival);
  }
  return rivals;
}

/**
 * A claim is a file named for a port on which its process answers, so it lapses the moment that process dies,
 * however it dies. Each process files its claim before it looks at the others, so two cannot both win.
 */
export class FolderLock {
  private constructor(private readonly self: Claimant) {}

  static async take(path: string): Promise<FolderLock> {
    const dir = await realpath(path);
    const self: Claimant = { dir, pid: process.pid, state: 'asking' };
    const server = createServer((socket) => socket.on('error', () => undefined).end(JSON.stringify(self)));
    await once(server.listen(0, LOOPBACK).unref(), 'listening');
    const { port } = server.address() as AddressInfo;

    for (; ; await sleep(50 + Math.random() * 100)) {
      await writeFile(claimOf(dir, port), '', { mode: 0o600 });
      const rivals = await rivalsOf(dir, port);
      if (rivals.length === 0) break;
      await rm(claimOf(dir, port));
      const holder = rivals.find(({ state }) => state === 'holding');
      if (!holder) continue;
      throw new SetupError(
        `Another malote dev (${holder.pid ? `process ${holder.pid}` : 'suspended'}) is using ${path}. ` +
          'Stop it, or give this one its own MALOTE_DATA_DIR and MALOTE_PORT.',
      );
    }
    self.state = 'holding';
    return new FolderLock(self);
  }

  /** From now on a newcomer waits for this process to end, instead of being refused. */
  announceLeaving(): void {
    this.self.state = 'leaving';
  }
}
