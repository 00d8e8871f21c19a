import { createErrorFromCode, Decoder, Encoder, type RawBroker } from './kafkajs-internals.js';
import { byTopic, type TopicPartition } from './link.js';
import type { AbortedTransaction } from './record-batch.js';

// Produce and Fetch with record batches left as bytes, which kafkajs's own versions of them cannot do.
const PRODUCE = { apiKey: 0, apiVersion: 7, apiName: 'Produce' };
const FETCH = { apiKey: 1, apiVersion: 11, apiName: 'Fetch' };
const ALL_REPLICAS = -1;
const READ_COMMITTED = 1;
const PARTITION_FETCH_BYTES = 2 * 1024 * 1024;
const FETCH_BYTES = 16 * 1024 * 1024;

export interface PartitionAnswer extends TopicPartition {
  error?: Error;
}

export interface Fetched extends PartitionAnswer {
  endOffset: number;
  aborted: AbortedTransaction[];
  batches: Buffer;
}

const errorOf = (code: number): Error | undefined => (code === 0 ? undefined : createErrorFromCode(code));

function writePartitions<Item extends TopicPartition>(
  encoder: Encoder,
  items: Item[],
  write: (item: Item) => void,
): Encoder {
  const topics = byTopic(items, (item) => item);
  encoder.writeInt32(topics.length);
  for (const { topic, partitions } of topics) {
    encoder.writeString(topic).writeInt32(partitions.length);
    for (const item of partitions) {
      encoder.writeInt32(item.partition);
      write(item);
    }
  }
  return encoder;
}

const readPartitions = <Rest>(decoder: Decoder, readRest: () => Rest): (PartitionAnswer & Rest)[] =>
  decoder
    .readArray(() => {
      const topic = decoder.readString();
      return decoder.readArray(() => ({
        topic,
        partition: decoder.readInt32(),
        error: errorOf(decoder.readInt16()),
        ...readRest(),
      }));
    })
    .flat();

function exchange<Answer>(
  broker: RawBroker,
  api: typeof FETCH,
  request: Encoder,
  read: (decoder: Decoder) => Answer,
): Promise<Answer> {
  return broker.connectionPool.send({
    request: { ...api, encode: () => request },
    response: { decode: (bytes) => read(new Decoder(bytes)), parse: (answer) => answer },
  });
}

export function produce(
  broker: RawBroker,
  items: (TopicPartition & { batch: Buffer })[],
  timeoutMs: number,
): Promise<PartitionAnswer[]> {
  const request = new Encoder().writeString(null).writeInt16(ALL_REPLICAS).writeInt32(timeoutMs);
  writePartitions(request, items, ({ batch }) => request.writeBytes(batch));
  return exchange(broker, PRODUCE, request, (decoder) =>
    readPartitions(decoder, () => ({
      baseOffset: decoder.readInt64(),
      appendedAt: decoder.readInt64(),
      startOffset: decoder.readInt64(),
    })),
  );
}

export function fetch(
  broker: RawBroker,
  items: (TopicPartition & { offset: number })[],
  maxWaitMs: number,
): Promise<Fetched[]> {
  const request = new Encoder().writeInt32(-1).writeInt32(maxWaitMs).writeInt32(1).writeInt32(FETCH_BYTES);
  request.writeInt8(READ_COMMITTED).writeInt32(0).writeInt32(-1); // no fetch session
  writePartitions(request, items, ({ offset }) =>
    request.writeInt32(-1).writeInt64(offset).writeInt64(-1).writeInt32(PARTITION_FETCH_BYTES),
  );
  request.writeInt32(0).writeString(''); // no forgotten topics, no rack

  return exchange(broker, FETCH, request, (decoder) => {
    const readNumber = () => Number(decoder.readInt64());
    decoder.readInt32(); // throttle time
    const error = errorOf(decoder.readInt16());
    if (error) throw error;
    decoder.readInt32(); // session
    return readPartitions(decoder, () => {
      const [, endOffset] = [readNumber(), readNumber(), readNumber()];
      const aborted = decoder.readArray(() => ({ producerId: readNumber(), firstOffset: readNumber() }));
      decoder.readInt32(); // preferred replica
      return { endOffset, aborted, batches: decoder.readBytes() ?? Buffer.alloc(0) };
    });
  });
}
