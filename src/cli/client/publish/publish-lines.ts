import { randomUUID } from 'node:crypto';
import { createReadStream, statSync } from 'node:fs';
import { ApiError } from '#client/errors.js';
import type { Malote } from '#client/malote.js';
import type { Flags } from '../command.js';
import { Failure, failureOf } from '../failure.js';
import { jsonLine } from '../output.js';
import { counted, Progress } from '../progress.js';
import { note, print } from '../terminal.js';
import { type Batch, batchesOf, MAX_BATCH_EVENTS } from './batches.js';
import { recordsOf } from './records.js';

const READ_BYTES = 256 * 1024;
const PLACE_IN_BATCH = /events\[(\d+)\]/;
/** About half a minute, to ride out a restart in the middle of a long file. */
const RETRIES_UNDER_WAY = 8;

export interface LineFlags extends Flags {
  batchSize?: number;
  idempotencyKey?: string;
}

/** The gateway names an event by its index in the batch; the user knows it by its line. */
function refusalOf(error: unknown, { lines }: Batch): Failure {
  const { message, exitCode, advice } = failureOf(error);
  const index = PLACE_IN_BATCH.exec(message)?.[1];
  if (index !== undefined) {
    const problem = message.replace(/events\[\d+\](\.?)/g, (_place, dot) => (dot ? '' : 'the event'));
    return new Failure(`Line ${lines[Number(index)]}: ${problem}`, exitCode);
  }
  const isTooLarge = error instanceof ApiError && error.code === 'payloadTooLarge';
  if (!isTooLarge) return new Failure(message, exitCode, advice);
  return new Failure(`Lines ${lines[0]} to ${lines.at(-1)}: ${message}`, exitCode, 'Try a smaller --batch-size.');
}

/** One batch at a time, which keeps the order; the next is read meanwhile. */
async function sendInOrder(batches: AsyncIterable<Batch>, send: (batch: Batch) => Promise<void>): Promise<void> {
  let sending = Promise.resolve();
  try {
    for await (const batch of batches) {
      await sending;
      sending = send(batch);
      sending.catch(() => undefined);
    }
  } finally {
    await sending;
  }
}

export async function publishLines(malote: Malote, flags: LineFlags, file: string): Promise<void> {
  const { batchSize = MAX_BATCH_EVENTS, idempotencyKey: runName } = flags;
  const size = file === '-' ? 0 : statSync(file).size;
  const input = file === '-' ? process.stdin : createReadStream(file, { highWaterMark: READ_BYTES });
  const progress = new Progress();
  const done = { events: 0, line: 0, lastId: '' };
  let isLoneEvent = false;

  async function send(batch: Batch): Promise<void> {
    const { lines, body } = batch;
    // One event piped in twice is two events, as it would be with flags.
    isLoneEvent = file === '-' && done.events === 0 && lines.length === 1 && batchSize > 1 && runName === undefined;
    const idempotencyKey = isLoneEvent ? randomUUID() : batch.idempotencyKey;
    const maxRetries = done.events > 0 ? RETRIES_UNDER_WAY : undefined;
    const { data } = await malote.events.publishBatch(body, { idempotencyKey, maxRetries }).catch((error) => {
      throw refusalOf(error, batch);
    });
    Object.assign(done, { events: done.events + lines.length, line: lines.at(-1), lastId: data.at(-1)!.id });
    if (flags.json) return print(data.map(({ id }, index) => jsonLine({ line: lines[index], id })).join('\n'));
  }

  // With the reader gone the rest would stay unpublished, and that must not pass for success.
  process.exitCode = 1;
  try {
    await sendInOrder(batchesOf(recordsOf(input), batchSize, runName ?? ''), async (batch) => {
      await send(batch);
      progress.show(counted(done.events, 'event'), size > 0 ? input.bytesRead / size : undefined);
    }).finally(() => progress.clear());
  } catch (error) {
    const accepted = `Accepted ${counted(done.events, 'event')}, up to line ${done.line}. Running this again does not repeat them.`;
    note(done.events === 0 ? 'No event was accepted.' : accepted);
    throw error;
  }
  if (done.events === 0) throw new Failure('The input holds no events');
  process.exitCode = 0;
  if (flags.json) return;
  await print(done.events === 1 ? done.lastId : `Published ${counted(done.events, 'event')}.`);
  if (!isLoneEvent)
    note('The same input publishes nothing twice within 24 hours, unless under another --idempotency-key.');
}
