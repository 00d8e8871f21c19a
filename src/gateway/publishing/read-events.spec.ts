import fc from 'fast-check';
import { Refusal } from '#domain/refusal.js';
import { readBatch, readEvent } from './read-events.js';

const limits = { payloadBytes: 100_000, payloadDepth: 128 };
const space = fc.constantFrom('', ' ', '\r\n', '\t');
const payload = fc
  .tuple(fc.jsonValue({ stringUnit: 'binary' }), fc.nat(2))
  .map(([value, indent]) => JSON.stringify(value, null, indent));

const spelledEvent = fc.tuple(payload, space, fc.boolean()).map(([data, gap, isDataFirst]) => {
  const members = [`"type"${gap}:"a.b"`, `"resource":"\\"data\\":ñ"`];
  members[isDataFirst ? 'unshift' : 'push'](`"data":${gap}${data}${gap}`);
  return { data, text: `${gap}{${members.join(`,${gap}`)}}${gap}` };
});

describe('reading events', () => {
  it('gives data as it was spelled, wherever it stands', () => {
    const property = fc.property(fc.array(spelledEvent, { minLength: 1 }), (events) => {
      const expected = events.map(({ data }) => ({
        data: Buffer.from(data),
        fields: { type: 'a.b', resource: '"data":ñ' },
      }));
      expect(events.map(({ text }) => readEvent(Buffer.from(text), limits))).toMatchObject(expected);
      expect(readBatch(Buffer.from(`{"events":[${events.map(({ text }) => text).join()}]}`), limits)).toMatchObject(
        expected,
      );
    });
    fc.assert(property, { seed: 1 });
  });

  it('either refuses a damaged body or agrees with JSON.parse', () => {
    const property = fc.property(spelledEvent, fc.nat(), fc.nat(255), ({ text }, place, byte) => {
      const body = Buffer.from(text);
      body[place % body.length] = byte;
      let data;
      try {
        ({ data } = readEvent(body, limits));
      } catch (error) {
        return expect(error).toBeInstanceOf(Refusal);
      }
      expect(JSON.parse(data.toString())).toEqual(JSON.parse(body.toString()).data);
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });

  it('lets a denial stand against another spelling of its purpose', () => {
    const body = '{"type":"a","data":1,"consent":{"ADS":"denied","ads":"granted"}}';
    expect(readEvent(Buffer.from(body), limits).fields.consent).toEqual({ ads: 'denied' });
  });

  it('bounds what surrounds data, too', () => {
    const body = JSON.stringify({ type: 'a', data: 1, resource: 'x'.repeat(70_000) });
    expect(() => readEvent(Buffer.from(body), limits)).toThrow(expect.objectContaining({ code: 'payloadTooLarge' }));
  });
});
