import { setTimeout as sleep } from 'node:timers/promises';
import { groupBy } from '#domain/group-by.js';
import { Batcher } from '#runtime/batcher.js';
import { persist } from '#runtime/loops.js';
import { leaderOf, type Link, nameOf, type TopicPartition } from './link.js';
import { encodeBatch, type OutgoingRecord } from './record-batch.js';
import { crowdSpacingMs, produce } from './requests.js';
import { BATCH_BYTES, type Topic } from './topics.js';

const REQUEST_TIMEOUT_MS = 10_000;
const CLOSE_PATIENCE_MS = 2000;
const RECORD_OVERHEAD = 64;
// Callers wait for their answers, so a longer one would bound their rate.
const MAX_SPACING_MS = 8;

export interface AppenderOptions {
  /** The least time between two requests, for records that nobody is in a hurry for. */
  gatherMs?: number;
  /** Without it, an append is tried until it succeeds. A record whose append failed may still have been stored. */
  giveUpAfterMs?: number;
}

interface Entry extends OutgoingRecord {
  topic: Topic;
  partition: number | undefined;
  addedAtMs: number;
}

interface Backlog extends TopicPartition {
  entries: Entry[];
}

/** Appends durably and in order. One request is in flight to each broker, and what arrives meanwhile shares the next. */
export class Appender {
  /** Added and not yet acknowledged. */
  pendingBytes = 0;

  private readonly batcher: Batcher<Entry>;
  private turn = Math.floor(Math.random() * 1000);

  constructor(
    private readonly link: Link,
    private readonly options: AppenderOptions,
  ) {
    this.batcher = new Batcher(
      (entries) => this.flush(entries),
      (count) => options.gatherMs ?? crowdSpacingMs(count, MAX_SPACING_MS),
    );
  }

  /** Records with one `partitionKey` keep their order; those with none go anywhere. Appends made in one turn share a promise. */
  append(topic: Topic, value: Buffer | string, partitionKey?: string): Promise<void> {
    return this.appendTo(topic, partitionKey === undefined ? undefined : topic.partitionOf(partitionKey), value);
  }

  /** `key` is ASCII, and is stored with the record. */
  appendTo(topic: Topic, partition: number | undefined, value: Buffer | string, key?: string): Promise<void> {
    this.pendingBytes += value.length;
    return this.batcher.add({ topic, partition, key, value, addedAtMs: Date.now() });
  }

  async close(): Promise<void> {
    await Promise.race([this.batcher.settled(), sleep(CLOSE_PATIENCE_MS)]);
    this.link.reset();
  }

  private async flush(entries: Entry[]): Promise<void> {
    const deadlineMs = entries[0]!.addedAtMs + (this.options.giveUpAfterMs ?? Infinity);
    const isTooLate = () => Date.now() >= deadlineMs;
    try {
      for (let backlogs = this.split(entries); backlogs.length > 0; backlogs = backlogs.filter(hasEntries)) {
        await persist('appending to Kafka', () => this.send(backlogs.filter(hasEntries), deadlineMs), isTooLate);
      }
    } finally {
      for (const { value } of entries) this.pendingBytes -= value.length;
    }
  }

  /** Unkeyed records all take one partition, so that the broker flushes one file. */
  private split(entries: Entry[]): Backlog[] {
    const turn = this.turn++;
    return [...groupBy(entries, (entry) => entry.topic)].flatMap(([topic, ofTopic]) =>
      [...groupBy(ofTopic, (entry) => entry.partition ?? turn % topic.partitions)].map(([partition, ofPartition]) => ({
        topic: topic.kafkaName,
        partition,
        entries: ofPartition,
      })),
    );
  }

  /** Sends one record batch from each backlog, and takes off those that were stored. */
  private async send(backlogs: Backlog[], deadlineMs: number): Promise<void> {
    const timeoutMs = Math.max(250, Math.min(REQUEST_TIMEOUT_MS, deadlineMs - Date.now()));
    const batches = backlogs.map((backlog) => {
      const { topic, partition, entries } = backlog;
      const count = countFitting(entries);
      return {
        topic,
        partition,
        batch: encodeBatch(entries.slice(0, count), Date.now()),
        rest: entries.slice(count),
        backlog,
      };
    });
    await this.link.use(timeoutMs, async (cluster) => {
      const requests = [...groupBy(batches, (batch) => leaderOf(cluster, batch))].map(async ([nodeId, ofLeader]) => {
        const answers = await produce(await cluster.findBroker({ nodeId }), ofLeader, timeoutMs);
        const stored = new Set(answers.filter((answer) => !answer.error).map(nameOf));
        for (const batch of ofLeader) if (stored.has(nameOf(batch))) batch.backlog.entries = batch.rest;
        const error = answers.find((answer) => answer.error)?.error;
        if (error) throw error;
      });
      // Every broker gets to answer before one's failure closes the connections.
      await Promise.allSettled(requests);
      await Promise.all(requests);
    });
  }
}

const hasEntries = (backlog: Backlog): boolean => backlog.entries.length > 0;

/** A record too large to share a batch goes alone, so it cannot fail its neighbours. */
function countFitting(entries: Entry[]): number {
  let bytes = 0;
  const overflow = entries.findIndex(({ value }) => (bytes += value.length + RECORD_OVERHEAD) > BATCH_BYTES);
  return overflow < 0 ? entries.length : Math.max(1, overflow);
}
