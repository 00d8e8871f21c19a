import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { decodeEvent } from '#domain/records.js';
import type { Malote } from '../../support/index.js';

async function kcat(malote: Malote, topic: string, args: string[], input = ''): Promise<Buffer> {
  const where = ['-b', malote.env.KAFKA_BROKERS!, '-t', `${malote.env.MALOTE_TOPIC_PREFIX}.${topic}`];
  const running = promisify(execFile)('kcat', [...where, ...args], { encoding: 'buffer', maxBuffer: 2 ** 28 });
  running.child.stdin!.end(input);
  return (await running).stdout;
}

export const writeTopic = (malote: Malote, topic: string, lines: string[], codec = 'none') =>
  kcat(malote, topic, ['-P', '-p', '0', '-z', codec], lines.join('\n'));

/** Every record's value, read by a client that is not Malote's. */
export async function readTopic(malote: Malote, topic: string): Promise<Buffer[]> {
  const bytes = await kcat(malote, topic, ['-C', '-e', '-q', '-X', 'fetch.wait.max.ms=10', '-f', '%R%s']);
  const values = [];
  for (let at = 0; at < bytes.length; at += 4 + bytes.readInt32BE(at)) {
    values.push(bytes.subarray(at + 4, at + 4 + bytes.readInt32BE(at)));
  }
  return values;
}

export const readJsonTopic = async (malote: Malote, topic: string) =>
  (await readTopic(malote, topic)).map((value) => JSON.parse(value.toString()));

/** The headers of one merchant's events, as the log holds them. */
export const storedEvents = async (malote: Malote, { merchantId }: { merchantId: string }) =>
  (await readTopic(malote, 'events'))
    .map((value) => decodeEvent(value).header)
    .filter((header) => header.merchantId === merchantId);
