import { type Api, createErrorFromCode, Decoder, Encoder, type RawBroker } from './kafkajs-internals.js';
import { byTopic, type TopicPartition } from './link.js';
import type { AbortedTransaction } from './record-batch.js';

// Produce and Fetch with record batches left as bytes, which kafkajs's own versions of them cannot do.
const PRODUCE = { apiKey: 0, apiVersion: 7, apiName: 'Produce' };
const FETCH = { apiKey: 1, apiVersion: 11, apiName: 'Fetch' };
const SIZE_BYTES = 4;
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

/** A request costs the broker as much as a hundred records do, so when records come in crowds they are left to gather. */
export const crowdSpacingMs = (records: number, maxMs: number): number => Math.min(maxMs, records * 0.3);

const errorOf = (code: number): Error | undefined => (code === 0 ? undefined : createErrorFromCode(code));

/** A request's fields, with its record batches between them as they are: kafkajs would copy each three times. */
class Request {
  fields = new Encoder();
  private readonly pieces: Buffer[] = [];

  writePartitions<Item extends TopicPartition>(items: Item[], write: (item: Item) => void): void {
    const topics = byTopic(items, (item) => item);
    this.fields.writeInt32(topics.length);
    for (const { topic, partitions } of topics) {
      this.fields.writeString(topic).writeInt32(partitions.length);
      for (const item of partitions) {
        this.fields.writeInt32(item.partition);
        write(item);
      }
    }
  }

  writeBatch(batch: Buffer): void {
    this.pieces.push(this.fields.writeInt32(batch.length).buffer, batch);
    this.fields = new Encoder();
  }

  async send(broker: RawBroker, api: Api): Promise<Decoder> {
    const connection = await broker.connectionPool.getConnectionByRequest({ request: api });
    if (!connection.isAuthenticated()) await connection.authenticate();
    connection.failIfNotConnected();
    const { clientId, socket, requestQueue } = connection;
    const correlationId = connection.nextCorrelationId();
    const header = new Encoder().writeInt32(0).writeInt16(api.apiKey).writeInt16(api.apiVersion);
    const pieces = [header.writeInt32(correlationId).writeString(clientId).buffer, ...this.pieces, this.fields.buffer];
    pieces[0]!.writeInt32BE(pieces.reduce((size, { length }) => size + length, -SIZE_BYTES));
    const sendRequest = () => {
      socket.cork();
      for (const piece of pieces) socket.write(piece);
      socket.uncork();
    };
    const { payload } = await new Promise<{ payload: Buffer }>((resolve, reject) =>
      requestQueue.push({ entry: { ...api, correlationId, resolve, reject }, expectResponse: true, sendRequest }),
    );
    return new Decoder(payload);
  }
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

export async function produce(
  broker: RawBroker,
  items: (TopicPartition & { batch: Buffer })[],
  timeoutMs: number,
): Promise<PartitionAnswer[]> {
  const request = new Request();
  request.fields.writeString(null).writeInt16(ALL_REPLICAS).writeInt32(timeoutMs);
  request.writePartitions(items, ({ batch }) => request.writeBatch(batch));

  const decoder = await request.send(broker, PRODUCE);
  return readPartitions(decoder, () => ({
    baseOffset: decoder.readInt64(),
    appendedAt: decoder.readInt64(),
    startOffset: decoder.readInt64(),
  }));
}

export async function fetch(
  broker: RawBroker,
  items: (TopicPartition & { offset: number })[],
  maxWaitMs: number,
): Promise<Fetched[]> {
  const request = new Request();
  const { fields } = request;
  fields.writeInt32(-1).writeInt32(maxWaitMs).writeInt32(1).writeInt32(FETCH_BYTES);
  fields.writeInt8(READ_COMMITTED).writeInt32(0).writeInt32(-1); // no fetch session
  request.writePartitions(items, ({ offset }) =>
    fields.writeInt32(-1).writeInt64(offset).writeInt64(-1).writeInt32(PARTITION_FETCH_BYTES),
  );
  fields.writeInt32(0).writeString(''); // no forgotten topics, no rack

  const decoder = await request.send(broker, FETCH);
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
}
