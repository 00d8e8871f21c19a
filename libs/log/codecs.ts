import { gunzipSync } from 'node:zlib';
import { decompress as unzstd } from 'fzstd';
import { decompressFrameSync } from 'lz4-napi';
import { uncompressSync } from 'snappy';

const XERIAL_MAGIC = Buffer.from('\x82SNAPPY\0', 'latin1');
const XERIAL_HEADER_BYTES = 16;

const unsnappyBlock = (block: Buffer): Buffer => uncompressSync(block, { asBuffer: true }) as Buffer;

/** Java clients cut a snappy batch into length-prefixed blocks; librdkafka sends a single bare one. */
function unsnappy(bytes: Buffer): Buffer {
  if (!bytes.subarray(0, XERIAL_MAGIC.length).equals(XERIAL_MAGIC)) return unsnappyBlock(bytes);
  const blocks: Buffer[] = [];
  for (let at = XERIAL_HEADER_BYTES; at < bytes.length; at += 4 + bytes.readUInt32BE(at)) {
    blocks.push(unsnappyBlock(bytes.subarray(at + 4, at + 4 + bytes.readUInt32BE(at))));
  }
  return Buffer.concat(blocks);
}

/** By Kafka's codec number. */
export const DECOMPRESSORS: ((bytes: Buffer) => Buffer)[] = [
  (bytes) => bytes,
  gunzipSync,
  unsnappy,
  decompressFrameSync,
  (bytes) => Buffer.from(unzstd(bytes)),
];
