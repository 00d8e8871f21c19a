import type { Socket } from 'node:net';
import kafkajs, { type KafkaConfig } from 'kafkajs';
import { groupBy } from '#domain/group-by.js';
import type { Config } from '#runtime/config.js';
import { within } from '#runtime/loops.js';
import { defaultSocketFactory, RawCluster } from './kafkajs-internals.js';

export type KafkaSettings = Config['kafka'];

export function clientOptions({ brokers, ssl, sasl }: KafkaSettings): KafkaConfig {
  return {
    clientId: 'malote',
    // Shuffled, so that a new connection does not always begin with the broker that is down.
    brokers: brokers.toSorted(() => Math.random() - 0.5),
    ssl,
    sasl: sasl as KafkaConfig['sasl'],
    connectionTimeout: 3000,
    retry: { retries: brokers.length, initialRetryTime: 20, maxRetryTime: 100, factor: 0.2, multiplier: 2 },
    logLevel: kafkajs.logLevel.NOTHING,
  };
}

interface Session {
  cluster: RawCluster;
  ready: Promise<void>;
  end(): void;
}

/**
 * Connections to the cluster, with its metadata. After any failure they are thrown away whole, so that recovery from
 * a moved leader, a dead broker or a silent socket is one and the same path.
 */
export class Link {
  private session?: Session;

  constructor(
    private readonly settings: KafkaSettings,
    private readonly topics: string[],
  ) {}

  async use<T>(timeoutMs: number, work: (cluster: RawCluster) => Promise<T>): Promise<T> {
    const session = (this.session ??= this.open());
    try {
      const working = session.ready.then(() => work(session.cluster));
      return await within(timeoutMs, working, () => new Error('Kafka did not answer in time'));
    } catch (error) {
      if (this.session === session) this.reset();
      throw error;
    }
  }

  reset(): void {
    this.session?.end();
    this.session = undefined;
  }

  private open(): Session {
    const options = clientOptions(this.settings);
    const sockets = new Set<Socket>();
    let hasEnded = false;
    const cluster = new RawCluster({
      ...options,
      logger: new kafkajs.Kafka(options).logger(),
      allowAutoTopicCreation: false,
      enforceRequestTimeout: false,
      metadataMaxAge: Infinity,
      socketFactory(target: object) {
        if (hasEnded) throw new Error('the connection was closed');
        const socket = defaultSocketFactory(target).setNoDelay(true);
        sockets.add(socket.on('close', () => sockets.delete(socket)));
        return socket;
      },
    });
    return {
      cluster,
      ready: cluster.connect().then(() => cluster.addMultipleTargetTopics(this.topics)),
      end() {
        hasEnded = true;
        for (const socket of sockets) socket.destroy(new Error('the connection was closed'));
      },
    };
  }
}

export interface TopicPartition {
  /** The name in Kafka, prefix included. */
  topic: string;
  partition: number;
}

export const nameOf = ({ topic, partition }: TopicPartition): string => `${topic}/${partition}`;

export function leaderOf(cluster: RawCluster, { topic, partition }: TopicPartition): string {
  const metadata = cluster.findTopicPartitionMetadata(topic).find(({ partitionId }) => partitionId === partition);
  return String(metadata?.leader);
}

/** The nesting that most of Kafka's requests take. */
export const byTopic = <Item extends TopicPartition, Entry>(items: Iterable<Item>, entryOf: (item: Item) => Entry) =>
  [...groupBy(items, (item) => item.topic)].map(([topic, group]) => ({ topic, partitions: group.map(entryOf) }));
