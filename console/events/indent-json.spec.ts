import fc from 'fast-check';
import { indentJson } from './indent-json.js';

describe('indenting a payload', () => {
  it('keeps digits, key order and escapes', () => {
    expect(indentJson(String.raw`{"b":9007199254740993, "2":[1.50,-0,1e21],"1":"\u00f1, {\"a\":[ ]}","e":{ }}`))
      .toBe(String.raw`{
  "b": 9007199254740993,
  "2": [
    1.50,
    -0,
    1e21
  ],
  "1": "\u00f1, {\"a\":[ ]}",
  "e": {}
}`);
  });

  it('lays any value out as JSON.stringify does, however it was spaced', () => {
    const spacing = fc.constantFrom('', '\t', ' \r\n');
    const property = fc.property(fc.jsonValue({ stringUnit: 'binary' }), spacing, (value, space) => {
      expect(indentJson(JSON.stringify(value, null, space))).toBe(JSON.stringify(value, null, 2));
    });
    fc.assert(property, { seed: 8 });
  });

  it('takes a payload of the largest size that is all escapes', () => {
    const json = JSON.stringify('"'.repeat(524_000));
    expect(indentJson(json)).toBe(json);
  });
});
