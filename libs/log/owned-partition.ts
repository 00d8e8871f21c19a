import { Counter } from 'prom-client';
import { CorruptRecord, NewerFormat } from '#domain/records.js';
import { logger } from '#runtime/logger.js';
import { reportFailure, rest } from '#runtime/loops.js';
import type { Cursor } from './fetcher.js';
import type { Lease, Ledger } from './ledger.js';
import { nameOf } from './link.js';
import { Progress } from './progress.js';
import type { LogRecord } from './record-batch.js';

const FULL_FROM_BYTES = 2 * 1024 * 1024;
const RETRY_MS = 250;

const setAsideCount = new Counter({
  name: 'malote_records_set_aside_total',
  help: 'Unreadable records set aside',
  labelNames: ['topic'],
});

/** What a handler is called with: records of one partition, in order. */
export interface Batch<Value> {
  partition: OwnedPartition;
  records: LogRecord<Value>[];
}

export interface Consumption<Value = unknown> {
  /** Throws `CorruptRecord` to have the record set aside, or `NewerFormat` to stop the partition at it. */
  decode: (bytes: Buffer) => Value;
  /** The records are finished when this resolves, unless it holds them. If it rejects it is called again. */
  handle: (batch: Batch<Value>) => Promise<unknown>;
  /** Called when the partition is acquired, until it succeeds, and before any batch. */
  prepare?: (partition: OwnedPartition) => Promise<unknown>;
}

/** A partition while this process has its lease. It feeds the handler, one batch at a time. */
export class OwnedPartition implements Cursor {
  readonly topic: string;
  readonly partition: number;
  progress: Progress;
  offset: number;
  /** Records in Kafka that the handler has not had yet. */
  lag = 0;
  /** Set while the partition is stopped at a record from a newer release. */
  blockedBy?: string;
  /** Awaited before the partition is handed over; records keep coming meanwhile. */
  onLeave?: () => Promise<void>;

  private readonly ending = new AbortController();
  private buffered: LogRecord[] = [];
  private bufferedBytes = 0;
  private feeding?: Promise<void>;
  private isPrepared = false;
  private readonly finishing = new Set<Promise<unknown>>();

  /** `isSafe` says whether it is certain, right now, that no other process can have the partition. */
  constructor(
    lease: Lease,
    committedOffset: number,
    private readonly consumption: Consumption,
    private readonly ledger: Ledger,
    readonly isSafe: () => boolean,
  ) {
    this.topic = lease.topic;
    this.partition = lease.partition;
    this.progress = new Progress(lease, committedOffset);
    this.offset = this.progress.firstUnfinished;
  }

  start(): void {
    this.feeding = this.feed();
  }

  /** Aborts when the partition is handed over or found lost. */
  get signal(): AbortSignal {
    return this.ending.signal;
  }

  get isFull(): boolean {
    return this.bufferedBytes >= FULL_FROM_BYTES;
  }

  /** Waits out any doubt, and says whether the partition is still this process's. */
  async confirm(): Promise<boolean> {
    while (!this.signal.aborted && !this.isSafe()) await rest(50, this.signal);
    return !this.signal.aborted;
  }

  receive(records: LogRecord[], nextOffset: number, endOffset: number): void {
    for (const record of records) {
      this.buffered.push(record);
      this.bufferedBytes += record.value.length + 64;
    }
    this.lag = Math.max(0, endOffset - (this.buffered[0]?.offset ?? nextOffset));
    if (nextOffset === this.offset) return;
    this.offset = nextOffset;
    this.feeding ??= this.feed();
  }

  restartAt(offset: number): void {
    if (offset < this.offset) this.progress = new Progress({ nextOffset: offset, unfinished: [] });
    this.offset = offset;
  }

  /** Lets the handler return, and take the next batch, before part 0 of these records is finished. `done` must not reject. */
  finishWhen(records: LogRecord<unknown>[], done: Promise<unknown>): void {
    for (const { offset } of records) this.progress.holdPart(offset, 0);
    const finished = done.then(() => {
      for (const { offset } of records) this.progress.finish(offset);
      this.finishing.delete(finished);
    });
    this.finishing.add(finished);
  }

  /** Resolves when the handler has returned for the last time, and what it began is finished. */
  async end(): Promise<void> {
    this.ending.abort();
    await this.feeding;
    await Promise.all(this.finishing);
  }

  private async feed(): Promise<void> {
    while (await this.confirm()) {
      const { buffered, offset } = this;
      this.buffered = [];
      this.bufferedBytes = 0;
      while (!(await this.tryToHandle(buffered, offset)) && !this.signal.aborted) await rest(RETRY_MS, this.signal);
      if (offset === this.offset) break;
    }
    this.feeding = undefined;
  }

  private async tryToHandle(fetched: LogRecord[], nextOffset: number): Promise<boolean> {
    try {
      if (!this.isPrepared) await this.consumption.prepare?.(this);
      this.isPrepared = true;
      const records: LogRecord<unknown>[] = [];
      let blockedAt: number | undefined;
      for (const record of fetched) {
        if (!this.progress.needsHandling(record.offset)) continue;
        try {
          records.push({
            offset: record.offset,
            timestampMs: record.timestampMs,
            value: this.consumption.decode(record.value),
          });
        } catch (error) {
          if (error instanceof CorruptRecord) await this.setAside(record, error.message);
          else if (error instanceof NewerFormat) {
            blockedAt = record.offset;
            this.blockedBy = `${nameOf(this)} waits at offset ${blockedAt}: ${error.message}`;
            break;
          } else throw error;
        }
      }
      if (records.length > 0) await this.consumption.handle({ partition: this, records });
      this.progress.advance(blockedAt ?? nextOffset);
      if (blockedAt !== undefined) throw new NewerFormat(this.blockedBy);
      return true;
    } catch (error) {
      reportFailure(`handling ${this.topic}`, error);
      return false;
    }
  }

  async setAside({ offset, value: bytes }: LogRecord, cause: string): Promise<void> {
    const { topic, partition } = this;
    await this.ledger.setAside({ topic, partition, offset, cause, bytes });
    setAsideCount.inc({ topic });
    logger.error({ topic, partition, offset, cause }, 'an unreadable record was set aside');
  }
}
