import type { Config } from '#runtime/config.js';
import { Appender, type AppenderOptions } from './appender.js';
import { Consumer, type ConsumerOptions } from './consumer.js';
import { Fetcher, offsetOf } from './fetcher.js';
import type { Ledger } from './ledger.js';
import { leaderOf, Link, type TopicPartition } from './link.js';
import { type OffsetRange, type Scanned, scanRanges } from './scan.js';
import { ensureTopics, type Topic, type Topics } from './topics.js';

const TIMEOUT_MS = 3000;

/** Malote's way into Kafka. Nothing outside this library knows kafkajs. */
export class Log {
  private readonly appenders: Appender[] = [];
  private readonly link: Link;

  private constructor(
    private readonly config: Config,
    private readonly ledger: Ledger,
    readonly topics: Topics,
  ) {
    this.link = this.openLink();
  }

  static async open(config: Config, ledger: Ledger): Promise<Log> {
    return new Log(config, ledger, await ensureTopics(config, (counts) => ledger.recordPartitionCounts(counts)));
  }

  appender(options: AppenderOptions = {}): Appender {
    const appender = new Appender(this.openLink(), options);
    this.appenders.push(appender);
    return appender;
  }

  consume(group: string, options: Omit<ConsumerOptions, 'groupId'>): Consumer {
    return new Consumer(this.openLink, this.ledger, {
      ...options,
      groupId: `${this.config.kafka.topicPrefix}.${group}`,
    });
  }

  /** Rejects when Kafka does not answer. */
  ping(): Promise<void> {
    return this.link.use(TIMEOUT_MS, (cluster) => cluster.refreshMetadata());
  }

  /** What each partition of the topic holds now. */
  ranges({ kafkaName: topic }: Topic): Promise<OffsetRange[]> {
    return this.link.use(TIMEOUT_MS, (cluster) =>
      Promise.all(
        cluster.findTopicPartitionMetadata(topic).map(async ({ partitionId: partition }) => ({
          topic,
          partition,
          from: await offsetOf(cluster, { topic, partition }, 'first'),
          to: await offsetOf(cluster, { topic, partition }, 'last'),
        })),
      ),
    );
  }

  /** Reads the ranges once, outside any group, taking the partitions roughly in step with each other in time. */
  scan(ranges: OffsetRange[]): AsyncGenerator<Scanned> {
    return scanRanges(new Fetcher(this.openLink), ranges);
  }

  /** Deletes the records before `offset`. */
  async trim({ topic, partition, offset }: TopicPartition & { offset: number }): Promise<void> {
    await this.link.use(TIMEOUT_MS, async (cluster) => {
      const broker = await cluster.findBroker({ nodeId: leaderOf(cluster, { topic, partition }) });
      await broker.deleteRecords({ topics: [{ topic, partitions: [{ partition, offset: String(offset) }] }] });
    });
  }

  async close(): Promise<void> {
    await Promise.all(this.appenders.map((appender) => appender.close()));
    this.link.reset();
  }

  private readonly openLink = (): Link =>
    new Link(
      this.config.kafka,
      Object.values(this.topics).map((topic) => topic.kafkaName),
    );
}
