import { addAbortListener } from 'node:events';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Gauge } from 'prom-client';
import type { Batch } from '#log/owned-partition.js';
import { Batcher } from '#runtime/batcher.js';
import { Config } from '#runtime/config.js';
import { persist } from '#runtime/loops.js';
import { Database } from '#store/database.js';
import { writing } from '#store/read-model/transactions.js';
import { Changes, type EventChange } from './changes.js';
import { Patience } from './patience.js';
import { Upkeep } from './upkeep.js';
import { writeChanges } from './write.js';

/** From this many events in one write the projector is busy: it writes less often, and waits for outcomes. */
const BUSY_FROM_EVENTS = 100;
const SPACING_MS = { quiet: 50, busy: 200 };
/** Beyond any, nothing is held back, and nothing more is read until it is written. */
const FULL = { events: 60_000, records: 400_000, bytes: 128 * 1024 * 1024 };

/** One batch from the log. It stays unfinished there until the changes that it went into are written. */
interface Intake {
  atMs: number;
  oldestRecordMs: number;
  records: number;
  bytes: number;
  finish(): void;
}

const unwritten = new Set<Intake>();

new Gauge({
  name: 'malote_projection_lag_seconds',
  help: 'Age of the oldest record that the projector has read and not yet written',
  collect() {
    const nowMs = Date.now();
    this.set([...unwritten].reduce((lagMs, { oldestRecordMs }) => Math.max(lagMs, nowMs - oldestRecordMs), 0) / 1000);
  },
});

/** Gathers the records of every partition into shared writes. */
@Injectable()
export class Gathering implements OnModuleDestroy {
  private readonly changes = new Changes();
  private readonly firstSeenMs = new Map<EventChange, number>();
  private readonly writes = new Batcher<void>(
    () => this.write(),
    () => (this.isFull ? 0 : this.isBusy ? SPACING_MS.busy : SPACING_MS.quiet),
  );
  private readonly held = { records: 0, bytes: 0 };
  private isStopped = false;

  constructor(
    private readonly config: Config,
    private readonly database: Database,
    private readonly upkeep: Upkeep,
    private readonly patience: Patience,
  ) {}

  async take<Value>(
    batch: Batch<Value>,
    fold: (changes: Changes, value: Value) => EventChange,
    bytes = 0,
  ): Promise<void> {
    const { records, partition } = batch;
    const { progress } = partition;
    const atMs = performance.now();
    const offsets = records.map(({ offset }) => offset);
    for (const { offset, value } of records) {
      const known = this.changes.byEvent.size;
      const change = fold(this.changes, value);
      if (this.changes.byEvent.size > known) this.firstSeenMs.set(change, atMs);
      progress.hold(offset);
    }
    const finish = () => offsets.forEach((offset) => progress.finish(offset));
    unwritten.add({ atMs, oldestRecordMs: records[0]!.timestampMs, records: records.length, bytes, finish });
    this.held.records += records.length;
    this.held.bytes += bytes;
    const written = this.writeSoon();
    if (this.isFull) await untilAborted(written, partition.signal);
  }

  /** What is still unwritten is unfinished in the log, and is read again by whoever has the partition next. */
  async onModuleDestroy(): Promise<void> {
    this.isStopped = true;
    await this.writes.settled();
  }

  private get isBusy(): boolean {
    return this.changes.byEvent.size >= BUSY_FROM_EVENTS;
  }

  private get isFull(): boolean {
    return (
      this.changes.byEvent.size >= FULL.events || this.held.records >= FULL.records || this.held.bytes >= FULL.bytes
    );
  }

  private writeSoon(): Promise<void> {
    return this.writes.add().catch(() => undefined);
  }

  private async write(): Promise<void> {
    const nowMs = performance.now();
    const mayHold = this.isBusy && !this.isFull && !this.isStopped;
    const due: EventChange[] = [];
    let writtenBeforeMs = nowMs;
    for (const [change, seenMs] of this.firstSeenMs) {
      if (mayHold && nowMs - seenMs < this.patience.holdMs(change)) writtenBeforeMs = Math.min(writtenBeforeMs, seenMs);
      else {
        due.push(change);
        this.firstSeenMs.delete(change);
        this.changes.byEvent.delete(change.id);
      }
    }
    if (due.length > 0) {
      const attempt = () => writing(this.database, (client) => writeChanges(client, due, this.config.retentionMs));
      this.upkeep.noteAppended(await persist('writing the read model', attempt, () => this.isStopped));
    }
    for (const intake of unwritten) {
      if (intake.atMs >= writtenBeforeMs) break;
      intake.finish();
      unwritten.delete(intake);
      this.held.records -= intake.records;
      this.held.bytes -= intake.bytes;
    }
    if (unwritten.size > 0 && !this.isStopped) void this.writeSoon();
  }
}

/** A write waits for as long as Postgres is away, which must not keep a partition from being handed over. */
function untilAborted(work: Promise<void>, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const listener = addAbortListener(signal, () => resolve());
    void work.then(() => {
      listener[Symbol.dispose]();
      resolve();
    });
  });
}
