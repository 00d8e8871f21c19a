import { createRequire } from 'node:module';
import fc from 'fast-check';
import { decodeBatches, encodeBatch } from './record-batch.js';

const load = createRequire(import.meta.url);
const { RecordBatch } = load('kafkajs/src/protocol/recordBatch/v0');
const Record = load('kafkajs/src/protocol/recordBatch/record/v0');

const TIME = 1_800_000_000_000;

async function kafkajsBatch(records, fields = {}) {
  const encoded = records.map(({ key = null, value }, offsetDelta) => Record({ key, value, offsetDelta }));
  const batch = await RecordBatch({
    firstTimestamp: TIME,
    maxTimestamp: TIME,
    lastOffsetDelta: records.length - 1,
    records: encoded,
    ...fields,
  });
  return Buffer.from(batch.buffer);
}

const valuesOf = ({ records }) => records.map(({ value }) => value.toString());

it('writes the bytes that kafkajs writes, and reads them back', async () => {
  const value = fc.oneof(
    fc.string({ unit: 'grapheme' }),
    fc.nat(20_000).map((length) => Buffer.alloc(length, 7)),
  );
  const records = fc.array(fc.record({ key: fc.option(fc.string(), { nil: undefined }), value }), {
    minLength: 1,
    maxLength: 140,
    size: 'max',
  });
  await fc.assert(
    fc.asyncProperty(records, async (given) => {
      const bytes = encodeBatch(given, TIME);
      expect(bytes.equals(await kafkajsBatch(given))).toBe(true);
      expect(valuesOf(decodeBatches(bytes, 0))).toEqual(given.map((record) => record.value.toString()));
    }),
    { seed: 2, numRuns: 25 },
  );
});

it('starts at the offset asked for, and leaves a cut-off batch for the next fetch', async () => {
  const whole = await kafkajsBatch([{ value: 'a' }, { value: 'b' }], { firstOffset: 10 });
  const read = decodeBatches(Buffer.concat([whole, whole.subarray(0, -1)]), 11);
  expect([valuesOf(read), read.nextOffset]).toEqual([['b'], 12]);
});

it('leaves out aborted transactions and their markers', async () => {
  const inTransaction = (value, firstOffset) =>
    kafkajsBatch([{ value }], { firstOffset, producerId: 9, transactional: true });
  const marker = (await inTransaction('marker', 1)).fill(0x30, 22, 23);
  const bytes = Buffer.concat([await inTransaction('aborted', 0), marker, await inTransaction('committed', 2)]);
  expect(valuesOf(decodeBatches(bytes, 0, [{ producerId: 9, firstOffset: 0 }]))).toEqual(['committed']);
});
