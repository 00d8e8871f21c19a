import { crc32c } from '@node-rs/crc32';
import kafkajs, { type Admin } from 'kafkajs';
import { DAY_MS } from '#domain/time.js';
import type { Config } from '#runtime/config.js';
import { clientOptions } from './link.js';

/** `history` lasts for the retention period. `work` is trimmed once it is handled. `inbox` belongs to platforms. */
const TOPIC_USES = {
  events: 'history',
  dispatches: 'history',
  commands: 'work',
  queue: 'work',
  'retry.1s': 'work',
  'retry.5s': 'work',
  'retry.30s': 'work',
  ingest: 'inbox',
  'ingest.rejected': 'inbox',
} as const;

export type TopicName = keyof typeof TOPIC_USES;

export const RETRY_DELAYS_MS = { 'retry.1s': 1000, 'retry.5s': 5000, 'retry.30s': 30_000 } as const;
export type RetryTopic = keyof typeof RETRY_DELAYS_MS;

export const BATCH_BYTES = 1024 * 1024;
const WEEK_MS = 7 * DAY_MS;
const NAMES = Object.keys(TOPIC_USES) as TopicName[];

export class Topic {
  constructor(
    readonly name: TopicName,
    readonly kafkaName: string,
    /** As when it was made: were a later count used for hashing, an endpoint could have two owners. */
    readonly partitions: number,
  ) {}

  get isTrimmed(): boolean {
    return TOPIC_USES[this.name] === 'work';
  }

  partitionOf(key: string): number {
    return crc32c(key) % this.partitions;
  }
}

export type Topics = Record<TopicName, Topic>;

/** The settings that follow Malote's own, and are brought up to date at each start. */
function managedSettings(name: TopicName, { retentionMs, limits }: Config): Record<string, number> {
  const keptMs = { history: retentionMs, work: Math.max(retentionMs, WEEK_MS), inbox: WEEK_MS }[TOPIC_USES[name]];
  return {
    'retention.ms': keptMs,
    // Kafka deletes only whole, closed segments.
    'segment.ms': Math.ceil(Math.min(DAY_MS, Math.max(1000, keptMs / 10))),
    'max.message.bytes': limits.payloadBytes + 3 * BATCH_BYTES,
  };
}

const entriesOf = (settings: Record<string, number | string>) =>
  Object.entries(settings).map(([name, value]) => ({ name, value: String(value) }));

async function createMissing(admin: Admin, config: Config, kafkaNameOf: (name: TopicName) => string): Promise<void> {
  const existing = await admin.listTopics();
  const missing = NAMES.filter((name) => !existing.includes(kafkaNameOf(name)));
  if (missing.length === 0) return;

  const { brokers } = await admin.describeCluster();
  const isReplicated = brokers.length >= 3;
  const durability = isReplicated ? { 'min.insync.replicas': 2 } : { 'flush.messages': 1 };
  await admin.createTopics({
    waitForLeaders: false,
    topics: missing.map((name) => ({
      topic: kafkaNameOf(name),
      numPartitions: config.kafka.partitions ?? (isReplicated ? 12 : 4),
      replicationFactor: Math.min(3, brokers.length),
      configEntries: entriesOf({
        ...managedSettings(name, config),
        ...(durability as object),
        // An ingested event's id carries its record's time, which must not be the writer's to choose.
        'message.timestamp.type': name === 'ingest' ? 'LogAppendTime' : 'CreateTime',
      }),
    })),
  });
}

async function updateSettings(admin: Admin, topic: string, wanted: Record<string, number>): Promise<void> {
  const resource = { type: kafkajs.ConfigResourceTypes.TOPIC, name: topic };
  const { resources } = await admin.describeConfigs({ resources: [resource], includeSynonyms: false });
  const own = resources[0]!.configEntries.filter((entry) => entry.configSource === kafkajs.ConfigSource.TOPIC_CONFIG);
  const current = Object.fromEntries(own.map((entry) => [entry.configName, entry.configValue]));
  if (entriesOf(wanted).every(({ name, value }) => current[name] === value)) return;
  // This call replaces all of a topic's settings, so the operator's own are sent back with it.
  await admin.alterConfigs({
    validateOnly: false,
    resources: [{ ...resource, configEntries: entriesOf({ ...current, ...wanted }) }],
  });
}

/** `recordCounts` stores the partition counts that it has not seen before, and gives back the stored ones. */
export async function ensureTopics(
  config: Config,
  recordCounts: (counts: Map<string, number>) => Promise<Map<string, number>>,
): Promise<Topics> {
  const kafkaNameOf = (name: TopicName) => `${config.kafka.topicPrefix}.${name}`;
  const admin = new kafkajs.Kafka(clientOptions(config.kafka)).admin();
  try {
    await admin.connect();
    await createMissing(admin, config, kafkaNameOf);
    const { topics } = await admin.fetchTopicMetadata({ topics: NAMES.map(kafkaNameOf) });
    for (const name of NAMES) await updateSettings(admin, kafkaNameOf(name), managedSettings(name, config));
    const counts = await recordCounts(new Map(topics.map(({ name, partitions }) => [name, partitions.length])));
    return Object.fromEntries(
      NAMES.map((name) => [name, new Topic(name, kafkaNameOf(name), counts.get(kafkaNameOf(name))!)]),
    ) as Topics;
  } finally {
    await admin.disconnect();
  }
}
