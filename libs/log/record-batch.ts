import { crc32c } from '@node-rs/crc32';
import { DECOMPRESSORS } from './codecs.js';

// Kafka's record batch, version 2, written and read in one pass: kafkajs allocates several buffers for each record.
const At = {
  length: 8,
  magic: 16,
  crc: 17,
  attributes: 21,
  lastDelta: 23,
  firstTime: 27,
  maxTime: 35,
  producer: 43,
  count: 57,
};
const HEADER_BYTES = 61;
const MAX_RECORD_OVERHEAD = 24;
const Attribute = { codec: 0x07, logAppendTime: 0x08, transactional: 0x10, control: 0x20 };

export interface OutgoingRecord {
  /** ASCII. */
  key: string | undefined;
  value: Buffer | string;
}

export interface LogRecord<Value = Buffer> {
  offset: number;
  timestampMs: number;
  value: Value;
}

export interface AbortedTransaction {
  producerId: number;
  firstOffset: number;
}

const varintBytes = (value: number): number => Math.ceil((32 - Math.clz32((value << 1) | 1)) / 7);

function writeVarint(bytes: Buffer, at: number, value: number): number {
  let zigzag = ((value << 1) ^ (value >> 31)) >>> 0;
  for (; zigzag > 0x7f; zigzag >>>= 7) bytes[at++] = zigzag | 0x80;
  bytes[at] = zigzag;
  return at + 1;
}

export function encodeBatch(records: OutgoingRecord[], timestampMs: number): Buffer {
  const valueLengths = records.map(({ value }) => Buffer.byteLength(value));
  const room = records.reduce(
    (sum, { key }, n) => sum + (key?.length ?? 0) + valueLengths[n]! + MAX_RECORD_OVERHEAD,
    0,
  );
  const bytes = Buffer.allocUnsafe(HEADER_BYTES + room).fill(0, 0, HEADER_BYTES);

  let at = HEADER_BYTES;
  records.forEach(({ key, value }, n) => {
    const keyLength = key?.length ?? 0;
    const valueLength = valueLengths[n]!;
    at = writeVarint(
      bytes,
      at,
      3 + varintBytes(n) + varintBytes(keyLength) + keyLength + varintBytes(valueLength) + valueLength,
    );
    bytes[at++] = 0; // attributes
    bytes[at++] = 0; // timestamp delta
    at = writeVarint(bytes, at, n);
    at = writeVarint(bytes, at, key?.length ?? -1);
    if (key) at += bytes.write(key, at, 'latin1');
    at = writeVarint(bytes, at, valueLength);
    if (typeof value === 'string') bytes.write(value, at);
    else bytes.set(value, at);
    at += valueLength;
    bytes[at++] = 0; // headers
  });

  bytes.writeInt32BE(at - At.length - 4, At.length);
  bytes[At.magic] = 2;
  bytes.writeInt32BE(records.length - 1, At.lastDelta);
  bytes.writeBigInt64BE(BigInt(timestampMs), At.firstTime);
  bytes.writeBigInt64BE(BigInt(timestampMs), At.maxTime);
  bytes.writeBigInt64BE(-1n, At.producer);
  bytes.writeInt32BE(records.length, At.count);
  bytes.writeUInt32BE(crc32c(bytes.subarray(At.attributes, at)), At.crc);
  return bytes.subarray(0, at);
}

const readInt64 = (bytes: Buffer, at: number): number => Number(bytes.readBigInt64BE(at));

function readRecords(batch: Buffer): LogRecord[] {
  const attributes = batch.readInt16BE(At.attributes);
  const bytes = DECOMPRESSORS[attributes & Attribute.codec]!(batch.subarray(HEADER_BYTES));
  const baseOffset = readInt64(batch, 0);
  const appendedAtMs = attributes & Attribute.logAppendTime ? readInt64(batch, At.maxTime) : undefined;
  const firstTimeMs = readInt64(batch, At.firstTime);

  let at = 0;
  const readVarint = (): number => {
    let zigzag = 0;
    for (let scale = 1, byte = 0x80; byte & 0x80; scale *= 0x80) zigzag += ((byte = bytes[at++]!) & 0x7f) * scale;
    return zigzag % 2 === 0 ? zigzag / 2 : -(zigzag + 1) / 2;
  };
  const records: LogRecord[] = [];
  for (let left = batch.readInt32BE(At.count); left > 0; left--) {
    const length = readVarint();
    const end = at + length;
    at++; // attributes
    const timeDelta = readVarint();
    const offset = baseOffset + readVarint();
    const keyLength = readVarint();
    at += Math.max(0, keyLength);
    const valueLength = Math.max(0, readVarint());
    records.push({
      offset,
      timestampMs: appendedAtMs ?? firstTimeMs + timeDelta,
      value: bytes.subarray(at, at + valueLength),
    });
    at = end;
  }
  return records;
}

/** Reads a fetch's whole batches from `fromOffset` on, leaving out transaction markers and aborted records. */
export function decodeBatches(bytes: Buffer, fromOffset: number, aborted: AbortedTransaction[] = []) {
  const records: LogRecord[] = [];
  let nextOffset = fromOffset;
  for (let at = 0; at + HEADER_BYTES <= bytes.length;) {
    const end = at + At.length + 4 + bytes.readInt32BE(at + At.length);
    if (end > bytes.length) break;
    const batch = bytes.subarray(at, (at = end));
    const baseOffset = readInt64(batch, 0);
    const attributes = batch.readInt16BE(At.attributes);
    const isOfAborted = ({ producerId, firstOffset }: AbortedTransaction) =>
      producerId === readInt64(batch, At.producer) && firstOffset <= baseOffset;
    nextOffset = baseOffset + batch.readInt32BE(At.lastDelta) + 1;

    if (attributes & Attribute.control) aborted = aborted.filter((transaction) => !isOfAborted(transaction));
    else if (!(attributes & Attribute.transactional && aborted.some(isOfAborted))) {
      for (const record of readOrKeepWhole(batch)) if (record.offset >= fromOffset) records.push(record);
    }
  }
  return { records, nextOffset };
}

/** A batch that cannot be unpacked becomes one unreadable record, so that it is set aside and blocks nothing. */
function readOrKeepWhole(batch: Buffer): LogRecord[] {
  try {
    return readRecords(batch);
  } catch {
    return [
      {
        offset: readInt64(batch, 0) + batch.readInt32BE(At.lastDelta),
        timestampMs: readInt64(batch, At.maxTime),
        value: batch,
      },
    ];
  }
}
