import { rest } from '#runtime/loops.js';
import type { Cursor, Fetcher } from './fetcher.js';
import type { TopicPartition } from './link.js';
import type { LogRecord } from './record-batch.js';

export interface OffsetRange extends TopicPartition {
  from: number;
  /** Not included. */
  to: number;
}

export interface Scanned extends TopicPartition {
  records: LogRecord[];
}

export async function* scanRanges(fetcher: Fetcher, ranges: OffsetRange[]): AsyncGenerator<Scanned> {
  let cursors = ranges.filter(({ from, to }) => from < to).map((range) => new RangeCursor(range));
  cursors.forEach((cursor) => fetcher.add(cursor));
  try {
    for (; cursors.length > 0; cursors = cursors.filter((cursor) => !cursor.isSpent)) {
      const oldest = cursors.reduce((a, b) => (a.reachedMs <= b.reachedMs ? a : b));
      const records = oldest.take();
      if (records.length > 0) yield { topic: oldest.topic, partition: oldest.partition, records };
      else await rest(2);
    }
  } finally {
    fetcher.close();
  }
}

class RangeCursor implements Cursor {
  readonly topic: string;
  readonly partition: number;
  offset: number;
  /** The time of the last record taken. */
  reachedMs = 0;
  private records: LogRecord[] = [];

  constructor(private readonly range: OffsetRange) {
    this.topic = range.topic;
    this.partition = range.partition;
    this.offset = range.from;
  }

  get isFull(): boolean {
    return this.records.length > 0 || this.offset >= this.range.to;
  }

  get isSpent(): boolean {
    return this.records.length === 0 && this.offset >= this.range.to;
  }

  receive(records: LogRecord[], nextOffset: number): void {
    this.records = records.filter(({ offset }) => offset < this.range.to);
    this.offset = nextOffset;
  }

  restartAt(offset: number): void {
    this.offset = offset;
  }

  take(): LogRecord[] {
    this.reachedMs = this.records.at(-1)?.timestampMs ?? this.reachedMs;
    return this.records.splice(0);
  }
}
