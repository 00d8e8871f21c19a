import { setTimeout as sleep } from 'node:timers/promises';
import type { PoolClient } from 'pg';
import { CorruptRecord } from '#domain/records.js';
import { nameOf } from '#log/link.js';
import type { OffsetRange } from '#log/scan.js';
import { READ_MODEL_SCHEMA, READ_MODEL_TABLES } from '#store/read-model/schema.js';
import { isLockTimeout, type Work, writing } from '#store/read-model/transactions.js';
import type { Core } from '../core/core.js';
import { Changes, type EventChange } from './changes.js';
import { compactRollups } from './compaction.js';
import { decodeAccepted, decodeFact } from './decoders.js';
import { purgeErased } from './erasure.js';
import { BRIEF_LOCKS } from './slices.js';
import { writeChanges } from './write.js';

export interface RebuildProgress {
  /** Records of the log that have been read, out of `total`, which grows while publishing goes on. */
  done: number;
  total: number;
  /** Those among them that could not be read. The projector has set the same ones aside. */
  unreadable: number;
}

const SHADOW = 'malote_rebuild';
const BATCH = { events: 20_000, bytes: 64 * 1024 * 1024 };
/** The projectors are stopped for the last catch-up once a round has become this short, or has stopped shortening. */
const LAST_ROUND_MS = 1000;

/**
 * Makes the read model anew from Kafka, in tables of its own that take the place of the old ones at the end. Reads and
 * delivery go on meanwhile, and a rebuild that is interrupted has changed nothing.
 */
export function rebuild(core: Core, onProgress: (progress: RebuildProgress) => void): Promise<RebuildProgress> {
  return core.database.exclusively('rebuild', () => new Rebuild(core, onProgress).run());
}

class Rebuild {
  private readonly progress = { done: 0, total: 0, unreadable: 0 };
  private readonly readUpTo = new Map<string, number>();

  constructor(
    private readonly core: Core,
    private readonly onProgress: (progress: RebuildProgress) => void,
  ) {}

  async run(): Promise<RebuildProgress> {
    const { database } = this.core;
    await database.query(`DROP SCHEMA IF EXISTS ${SHADOW} CASCADE; CREATE SCHEMA ${SHADOW}`);
    await this.inShadow((client) => client.query(READ_MODEL_SCHEMA));
    for (let lastMs = Infinity; ;) {
      const startedAtMs = performance.now();
      await this.catchUp();
      const tookMs = performance.now() - startedAtMs;
      if (tookMs < LAST_ROUND_MS || tookMs > lastMs) break;
      lastMs = tookMs;
    }
    // Whatever the projectors have written is in the log by now, and what they have not they will write after the swap.
    await writing(database, async (client) => {
      await client.query("SET LOCAL idle_in_transaction_session_timeout = '5min'");
      await this.catchUp();
      while (!(await trySwap(client))) await sleep(200);
    });
    return this.progress;
  }

  private async catchUp(): Promise<void> {
    const { log, config } = this.core;
    const ranges = await this.unreadRanges();
    const changes = new Changes();
    let bytes = 0;
    let written: Promise<unknown> = Promise.resolve();
    const write = async (isDue: (change: EventChange, place: number) => boolean) => {
      const due = [...changes.byEvent.values()].filter(isDue);
      due.forEach(({ id }) => changes.byEvent.delete(id));
      bytes = 0;
      await written;
      // The next batch is folded while Postgres takes this one.
      written = this.inShadow((client) => writeChanges(client, due, config.retentionMs));
      written.catch(() => undefined);
      this.onProgress({ ...this.progress });
    };
    for await (const { topic, records } of log.scan(ranges)) {
      for (const { value } of records) this.fold(changes, topic, value);
      bytes += records.reduce((sum, { value }) => sum + value.length, 0);
      const { size } = changes.byEvent;
      if (size >= BATCH.events || bytes >= BATCH.bytes)
        await write((change, place) => change.isSettled || place < size / 2);
    }
    this.progress.done = this.progress.total;
    await write(() => true);
    await written;
    while (await this.inShadow((client) => purgeErased(client, config.retentionMs)));
    while (await this.inShadow((client) => compactRollups(client)));
  }

  private async unreadRanges(): Promise<OffsetRange[]> {
    const { log } = this.core;
    const held = [...(await log.ranges(log.topics.events)), ...(await log.ranges(log.topics.dispatches))];
    return held.map((range) => {
      const from = Math.max(range.from, this.readUpTo.get(nameOf(range)) ?? 0);
      this.readUpTo.set(nameOf(range), range.to);
      this.progress.total += range.to - from;
      return { ...range, from };
    });
  }

  private fold(changes: Changes, topic: string, bytes: Buffer): void {
    this.progress.done++;
    try {
      if (topic === this.core.log.topics.events.kafkaName) changes.addEvent(decodeAccepted(bytes));
      else changes.addFact(decodeFact(bytes));
    } catch (error) {
      if (!(error instanceof CorruptRecord)) throw error;
      this.progress.unreadable++;
    }
  }

  private inShadow<T>(work: Work<T>): Promise<T> {
    return writing(this.core.database, work, SHADOW);
  }
}

/** Fails when a long read is in the way. */
async function trySwap(client: PoolClient): Promise<boolean> {
  const { rows } = await client.query<{ move: string }>(
    `SELECT format('ALTER TABLE %I.%I SET SCHEMA %I', schemaname, tablename, current_schema()) AS move
     FROM pg_tables WHERE schemaname = '${SHADOW}'`,
  );
  try {
    await client.query(`SAVEPOINT swap; ${BRIEF_LOCKS}; DROP TABLE IF EXISTS ${READ_MODEL_TABLES.join()};
      ${rows.map(({ move }) => move).join(';')}; DROP SCHEMA ${SHADOW}`);
    return true;
  } catch (error) {
    if (!isLockTimeout(error)) throw error;
    await client.query('ROLLBACK TO swap');
    return false;
  }
}
