// Counts dispatches by status from the delivery stream, and prints the counts whenever they change.
//   KAFKA_BROKERS=localhost:9092 node examples/count-outcomes.js
import { randomUUID } from 'node:crypto';
import kafkajs from 'kafkajs';

const { KAFKA_BROKERS = 'localhost:9092', MALOTE_TOPIC_PREFIX = 'malote' } = process.env;

// Facts come twice and in any order, so a dispatch keeps the furthest status that it has been given.
const PROGRESS = { pending: 0, retry_wait: 1, dead_letter: 2, suppressed: 2, delivered: 3 };
const statuses = new Map();
const counts = Object.fromEntries(Object.keys(PROGRESS).map((status) => [status, 0]));

function note({ dispatchId, status = 'pending' }) {
  const known = statuses.get(dispatchId);
  if (known && PROGRESS[known] >= PROGRESS[status]) return;
  if (known) counts[known]--;
  counts[status]++;
  statuses.set(dispatchId, status);
}

const kafka = new kafkajs.Kafka({ brokers: KAFKA_BROKERS.split(','), logLevel: kafkajs.logLevel.NOTHING });
// The counts are only in memory, so each run is a new group that reads from the start.
const consumer = kafka.consumer({ groupId: `count-outcomes-${randomUUID()}` });
await consumer.connect();
await consumer.subscribe({ topic: `${MALOTE_TOPIC_PREFIX}.dispatches`, fromBeginning: true });
await consumer.run({
  async eachBatch({ batch }) {
    for (const { value } of batch.messages) {
      const fact = JSON.parse(value);
      if (fact.trigger !== 'test') (fact.type === 'EventRouted' ? fact.dispatches : [fact]).forEach(note);
    }
    console.log(JSON.stringify(counts));
  },
});
