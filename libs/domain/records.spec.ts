import fc from 'fast-check';
import { newId, timeOf } from './ids.js';
import { CorruptRecord, decodeCommand, decodeEvent, decodeParcel, encodeEvent, NewerFormat } from './records.js';
import { isoTime } from './time.js';

const header = { id: `wbh_${'1'.repeat(32)}`, merchantId: `bus_${'2'.repeat(32)}`, type: 'a' };
const event = { header, sealedData: Buffer.from('sealed') };

it('keeps the first format of an event', () => {
  const json = JSON.stringify(header);
  const stored = Buffer.concat([Buffer.from('ML\x01E\0\0\0'), Buffer.of(json.length), Buffer.from(`${json}sealed`)]);
  expect(encodeEvent(event)).toEqual(stored);
  expect(decodeEvent(stored)).toEqual(event);
});

it('tells a newer format from a corrupt record', () => {
  expect(() => decodeEvent(encodeEvent(event).fill(2, 2, 3))).toThrow(NewerFormat);
  expect(() => decodeParcel(encodeEvent(event))).toThrow(CorruptRecord);
  const garbage = fc.tuple(
    fc.constantFrom('', 'ML\x01E\0\0\0\x04', 'ML\x01C\0\0\0\x02', 'ML\x01P\0\0\0\x09'),
    fc.oneof(fc.string(), fc.json()),
  );
  fc.assert(
    fc.property(garbage, fc.constantFrom(decodeEvent, decodeCommand, decodeParcel), (parts, decode) => {
      expect(() => decode(Buffer.from(parts.join('')))).toThrow(CorruptRecord);
    }),
    { seed: 3, numRuns: 1000 },
  );
});

it('makes ids that sort as they were made and tell their time', () => {
  const ids = [5, 5, 5, 6, 1e12].map((atMs) => newId('wbh', atMs));
  expect(ids.toSorted()).toEqual(ids);
  expect(ids.map(timeOf)).toEqual([5, 5, 5, 6, 1e12]);
});

it('writes times as Date does', () => {
  fc.assert(
    fc.property(fc.integer({ min: -1e12, max: 4e12 }), (ms) => isoTime(ms) === new Date(ms).toISOString()),
    { seed: 1 },
  );
});
