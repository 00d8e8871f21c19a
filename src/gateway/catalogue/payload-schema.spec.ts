import { checkSchema, PayloadSchema, TooCostly } from './payload-schema.js';

const problemIn = (schema: object, data: unknown, patienceMs = 10_000) =>
  new PayloadSchema(schema).problemIn(Buffer.from(JSON.stringify(data)), patienceMs);

describe("a merchant's schema", () => {
  it.each([
    [{ $schema: 'http://json-schema.org/draft-07/schema#', items: [{ type: 'string' }] }, ['a'], [1]],
    [{ prefixItems: [{ type: 'string' }] }, ['a'], [1]],
    [{ format: 'email' }, 'a@example.test', 'a'],
    [{ type: 'array', items: { $ref: '#' } }, [[[]]], [[1]]],
    [{ $async: true, type: 'string' }, 'a', 1],
    [{ required: ['toString'] }, { toString: 1 }, {}],
  ])('is enforced: %j', (schema, good, bad) => {
    checkSchema(schema, 'schema');
    expect(problemIn(schema, good)).toBeUndefined();
    expect(problemIn(schema, bad)).toBeDefined();
  });

  it("cannot reach another merchant's by its $id", () => {
    checkSchema({ $id: 'urn:example:order', type: 'object' }, 'schema');
    expect(() => checkSchema({ $ref: 'urn:example:order' }, 'schema')).toThrow('must point inside');
  });

  it('is refused when its references multiply', () => {
    const twice = (n: number) => ({ allOf: Array(2).fill({ $ref: `#/$defs/${n + 1}` }) });
    const $defs = { ...Array.from({ length: 60 }, (_, n) => twice(n)), 60: { type: 'object' } };
    expect(() => checkSchema({ $defs, $ref: '#/$defs/0' }, 'schema')).toThrow('takes too long');
  });

  it.each([
    [{ pattern: '^(a+)+$' }, `${'a'.repeat(80)}!`],
    [{ uniqueItems: true }, Array.from({ length: 100_000 }, (_, n) => [n])],
    [{ properties: { a: { $ref: '#/properties/a' } } }, { a: 1 }],
  ])('is stopped on a payload that would hold it: %j', (schema, data) => {
    expect(() => problemIn(schema, data, 20)).toThrow(TooCostly);
  });
});
