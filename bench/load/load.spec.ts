import fc from 'fast-check';
import { httpReader } from './http-reader.js';
import { PAYLOAD_STYLES, payloads, serialIn } from './payloads.js';
import { Tally } from './tally.js';

const seeded = { seed: 7, numRuns: 100 };

describe('the tally', () => {
  it('owes a delivery that never arrives, and counts a repeat as a duplicate', () => {
    const tally = new Tally(2);
    const serial = tally.sending();
    tally.answered(serial, true);
    tally.arrived(serial, 0);
    tally.arrived(serial, 0);
    expect(tally).toMatchObject({ delivered: 1, duplicated: 1, owed: 1 });
  });

  it('lets no refused event that arrives hide a lost one', () => {
    const tally = new Tally(1);
    const [refused, lost] = [tally.sending(), tally.sending()];
    tally.answered(refused, false);
    tally.answered(lost, true);
    tally.arrived(refused, 0);
    expect(tally).toMatchObject({ refused: 1, owed: 1 });
  });

  it('owes nothing for an event that arrived before its answer', () => {
    const tally = new Tally(1);
    tally.arrived(tally.sending(), 0);
    tally.answered(0, true);
    expect(tally).toMatchObject({ owed: 0, underWay: 0 });
  });
});

it('reads the same HTTP messages however the stream is cut', () => {
  const sizes = fc.array(fc.nat(3000), { minLength: 1, maxLength: 5 });
  const property = fc.property(sizes, fc.integer({ min: 1, max: 4000 }), (bodySizes, chunkBytes) => {
    const message = (size, shown = size) => `POST /1 HTTP/1.1\r\nContent-Length: ${size}\r\n\r\n${'x'.repeat(shown)}`;
    const stream = Buffer.from(bodySizes.map((size) => message(size)).join(''));
    const seen = [];
    const read = httpReader((text) => seen.push(text));
    for (let at = 0; at < stream.length; at += chunkBytes) read(stream.subarray(at, at + chunkBytes));
    expect(seen).toEqual(bodySizes.map((size) => message(size, Math.min(size, 1024))));
  });
  fc.assert(property, seeded);
});

it.each(PAYLOAD_STYLES)('makes %s JSON of the size asked for, with its serial number', (style) => {
  const property = fc.property(fc.integer({ min: 100, max: 3000 }), fc.nat(), (bytes, serial) => {
    const payload = payloads(style, bytes)(serial);
    expect(Buffer.byteLength(payload)).toBe(bytes);
    expect(serialIn(JSON.parse(payload).orderId)).toBe(serial);
  });
  fc.assert(property, seeded);
});
