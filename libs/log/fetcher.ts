import { groupBy } from '#domain/group-by.js';
import { logger } from '#runtime/logger.js';
import { reportFailure, rest } from '#runtime/loops.js';
import type { RawCluster } from './kafkajs-internals.js';
import { leaderOf, type Link, nameOf, type TopicPartition } from './link.js';
import { decodeBatches, type LogRecord } from './record-batch.js';
import { crowdSpacingMs, fetch, type Fetched } from './requests.js';

const IDLE_WAIT_MS = 400;
// While a reader is full its partition is left out, and must not wait behind a long poll for the others.
const SHORT_WAIT_MS = 10;
const MAX_SPACING_MS = 16;
const TIMEOUT_MS = 10_000;
const FAILURE_REST_MS = 100;
const BACKLOG_FROM_BYTES = 1024 * 1024;

/** Somebody reading one partition. */
export interface Cursor extends TopicPartition {
  /** The next offset to fetch. */
  readonly offset: number;
  readonly isFull: boolean;
  receive(records: LogRecord[], nextOffset: number, endOffset: number): void;
  /** The offset is not in the log any more; the log now starts at `offset`. */
  restartAt(offset: number): void;
}

export async function offsetOf(
  cluster: RawCluster,
  { topic, partition }: TopicPartition,
  end: 'first' | 'last',
): Promise<number> {
  const [found] = await cluster.fetchTopicsOffset([
    { topic, partitions: [{ partition }], fromBeginning: end === 'first' },
  ]);
  return Number(found!.partitions[0]!.offset);
}

/**
 * Keeps a long poll open to each broker that leads a cursor's partition. A broker reads every partition of a poll to
 * answer it, so a reader in a hurry has one for each topic, and pays nothing for its quiet ones.
 */
export class Fetcher {
  private readonly cursors = new Set<Cursor>();
  private byPoll = new Map<string, Cursor[]>();
  private readonly polled = new Map<string, Link>();
  private readonly metadata: Link;
  private isPlanning = false;
  private isPlanStale = false;

  /** `gatherMs` is the least time between two polls, unless there is a backlog. */
  constructor(
    private readonly openLink: () => Link,
    private readonly gatherMs?: number,
  ) {
    this.metadata = openLink();
  }

  add(cursor: Cursor): void {
    this.cursors.add(cursor);
    void this.plan();
  }

  remove(cursor: Cursor): void {
    this.cursors.delete(cursor);
  }

  close(): void {
    this.cursors.clear();
    for (const link of [this.metadata, ...this.polled.values()]) link.reset();
  }

  private async plan(): Promise<void> {
    this.isPlanStale = true;
    if (this.isPlanning) return;
    this.isPlanning = true;
    while (this.isPlanStale && this.cursors.size > 0) {
      this.isPlanStale = false;
      try {
        this.byPoll = await this.metadata.use(TIMEOUT_MS, async (cluster) => {
          await cluster.refreshMetadata();
          return groupBy(this.cursors, (cursor) => `${leaderOf(cluster, cursor)} ${this.gatherMs ? '' : cursor.topic}`);
        });
        for (const name of this.byPoll.keys()) if (!this.polled.has(name)) void this.keepPolling(name);
      } catch (error) {
        reportFailure('finding Kafka partitions', error);
        this.isPlanStale = true;
        await rest(FAILURE_REST_MS);
      }
    }
    this.isPlanning = false;
  }

  private async keepPolling(name: string): Promise<void> {
    const leader = name.split(' ')[0]!;
    const link = this.openLink();
    const led = () => this.byPoll.get(name)?.filter((cursor) => this.cursors.has(cursor)) ?? [];
    this.polled.set(name, link);
    for (let cursors = led(), turn = 0; cursors.length > 0; cursors = led(), turn++) {
      const hungry = cursors.filter((cursor) => !cursor.isFull);
      const startedAtMs = performance.now();
      try {
        // A response is filled in the order asked, so partitions take turns at being first.
        hungry.push(...hungry.splice(0, turn % hungry.length));
        const waitMs = hungry.length < cursors.length ? SHORT_WAIT_MS : IDLE_WAIT_MS;
        if (hungry.length === 0) await rest(SHORT_WAIT_MS / 2);
        else {
          const { bytes, records } = await this.poll(link, leader, hungry, waitMs);
          const restMs = startedAtMs + (this.gatherMs ?? crowdSpacingMs(records, MAX_SPACING_MS)) - performance.now();
          if (bytes < BACKLOG_FROM_BYTES && restMs >= 1) await rest(restMs);
        }
      } catch (error) {
        if (led().length > 0) reportFailure('fetching from Kafka', error);
        await rest(FAILURE_REST_MS);
        void this.plan();
      }
    }
    this.polled.delete(name);
    link.reset();
  }

  /** Says how much it fetched. */
  private async poll(link: Link, nodeId: string, cursors: Cursor[], waitMs: number) {
    const answers = await link.use(TIMEOUT_MS, async (cluster) =>
      fetch(await cluster.findBroker({ nodeId }), cursors, waitMs),
    );
    const asked = new Map(cursors.map((cursor) => [nameOf(cursor), cursor]));
    const fetched = { bytes: 0, records: 0 };
    let failure: Error | undefined;
    for (const answer of answers) {
      const cursor = asked.get(nameOf(answer))!;
      if (!this.cursors.has(cursor)) continue;
      if (isOutOfRange(answer)) await this.restart(link, cursor);
      else if (answer.error) failure = answer.error;
      else {
        const { records, nextOffset } = decodeBatches(answer.batches, cursor.offset, answer.aborted);
        fetched.bytes += answer.batches.length;
        fetched.records += records.length;
        cursor.receive(records, nextOffset, answer.endOffset);
      }
    }
    if (failure) throw failure;
    return fetched;
  }

  private async restart(link: Link, cursor: Cursor): Promise<void> {
    const first = await link.use(TIMEOUT_MS, (cluster) => offsetOf(cluster, cursor, 'first'));
    if (cursor.offset > 0)
      logger.warn({ partition: nameOf(cursor), from: cursor.offset, to: first }, 'an offset is no longer in the log');
    cursor.restartAt(first);
  }
}

const isOutOfRange = ({ error }: Fetched): boolean =>
  (error as { type?: string } | undefined)?.type === 'OFFSET_OUT_OF_RANGE';
