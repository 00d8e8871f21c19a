import fc from 'fast-check';
import { dataJsonIn, eventJsonOf } from './raw-data.js';

describe('a payload as JSON text', () => {
  it('comes out of an event as it went in, whatever surrounds it', () => {
    const texts = fc.tuple(fc.jsonValue(), fc.nat(3)).map(([value, indent]) => JSON.stringify(value, null, indent));
    const roundTrip = fc.property(texts, fc.string({ unit: 'binary' }), (dataJson, type) => {
      expect(dataJsonIn(eventJsonOf({ type, attribution: { data: type }, dataJson } as any))).toBe(dataJson);
    });
    fc.assert(roundTrip, { seed: 1 });
  });

  it.each(['', '1,"type":"other"', '{"a":1}}', "{'a':1}"])('is refused when it is %j', (dataJson) => {
    expect(() => eventJsonOf({ dataJson })).toThrow('not valid JSON');
  });

  it('is absent from an event without data', () => expect(dataJsonIn('{"id":"x"}')).toBeUndefined());
});
