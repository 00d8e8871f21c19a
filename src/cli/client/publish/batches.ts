import { createHash } from 'node:crypto';
import type { EventRecord } from './records.js';

export const MAX_BATCH_EVENTS = 1000;
/** With one more event of the largest size, still well within the gateway's 16 MiB. */
const FULL_BYTES = 2 * 1024 * 1024;

const [OPENING, COMMA, CLOSING] = [Buffer.from('{"events":['), Buffer.from(','), Buffer.from(']}')];

export interface Batch {
  /** The line of each event. */
  lines: number[];
  body: Buffer;
  /** The same whenever the same events are at the same place in a run of the same name. */
  idempotencyKey: string;
}

/**
 * A batch ends by what it holds, never by what follows or by the clock. So after a bad line is put right, the batches
 * before it are the same as they were, and so are their keys.
 */
export async function* batchesOf(
  records: AsyncIterable<EventRecord>,
  maxEvents: number,
  runName: string,
): AsyncGenerator<Batch> {
  const held: EventRecord[] = [];
  let heldBytes = 0;
  let number = 0;

  function take(): Batch {
    const events = held.splice(0);
    heldBytes = 0;
    const body = Buffer.concat([...events.flatMap(({ bytes }, index) => [index ? COMMA : OPENING, bytes]), CLOSING]);
    const hash = createHash('sha256')
      .update(JSON.stringify([runName, number++]))
      .update(body);
    return { lines: events.map(({ line }) => line), body, idempotencyKey: hash.digest('hex').slice(0, 32) };
  }

  for await (const record of records) {
    held.push(record);
    heldBytes += record.bytes.length;
    if (held.length === maxEvents || heldBytes >= FULL_BYTES) yield take();
  }
  if (held.length > 0) yield take();
}
