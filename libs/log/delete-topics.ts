import kafkajs from 'kafkajs';
import { clientOptions, type KafkaSettings } from './link.js';

/** Deletes every topic under the prefix, with its records. */
export async function deleteTopics(settings: KafkaSettings): Promise<void> {
  const admin = new kafkajs.Kafka(clientOptions(settings)).admin();
  try {
    await admin.connect();
    const topics = (await admin.listTopics()).filter((topic) => topic.startsWith(`${settings.topicPrefix}.`));
    await admin.deleteTopics({ topics, timeout: 30_000 });
  } finally {
    await admin.disconnect();
  }
}
