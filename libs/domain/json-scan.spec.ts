import fc from 'fast-check';
import { JsonTooDeep, MalformedJson, skipValue, visitDocument, visitMembers } from './json-scan.js';

function scan(text, maxDepth = 128) {
  const bytes = Buffer.from(text);
  visitDocument(bytes, (at) => skipValue(bytes, at, maxDepth));
}

function accepts(read, text, Refused) {
  try {
    read(text);
    return true;
  } catch (error) {
    if (error instanceof Refused) return false;
    throw error;
  }
}

it('accepts exactly what JSON.parse accepts, among documents with one slip', () => {
  const slip = fc.constantFrom('', ...'{}[],:"\\-+.0eEtnu \n\t\x00\x1f/é');
  fc.assert(
    fc.property(fc.json(), fc.nat(), fc.nat(1), slip, (json, place, removed, inserted) => {
      const at = place % (json.length + 1);
      const text = json.slice(0, at) + inserted + json.slice(at + removed);
      expect(accepts(scan, text, MalformedJson)).toBe(accepts(JSON.parse, text, SyntaxError));
    }),
    { seed: 7, numRuns: 5000 },
  );
});

it("finds each member's bytes as they were written", () => {
  const bytes = Buffer.from('{ "d\\u0061ta" : {"a": 1.50, "é":[ -0 ]} ,"id":9007199254740993}');
  const found = {};
  visitMembers(bytes, 0, (at, name) => {
    const end = skipValue(bytes, at, 8);
    found[name] = bytes.toString('utf8', at, end);
    return end;
  });
  expect(found).toEqual({ data: '{"a": 1.50, "é":[ -0 ]}', id: '9007199254740993' });
});

it('stops at the depth limit', () => {
  const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);
  expect(() => scan(nested(128))).not.toThrow();
  expect(() => scan(nested(129))).toThrow(JsonTooDeep);
});
