import { Readable } from 'node:stream';
import fc from 'fast-check';
import { batchesOf } from './batches.js';
import { recordsOf } from './records.js';

const A = '{"type":"a","data":{"id":9007199254740993, "name":"São\u2028João"}}';
const B = '{"type":"b","data":1.50}';

async function collect(items) {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}

function chunked(input, size = 65_536) {
  const bytes = Buffer.from(input);
  return Readable.from(
    Array.from({ length: Math.ceil(bytes.length / size) }, (_, n) => bytes.subarray(n * size, (n + 1) * size)),
  );
}

const read = async (input, size?) =>
  (await collect(recordsOf(chunked(input, size)))).map(({ line, bytes }) => [line, String(bytes)]);
const batches = (input, maxEvents, name = '') => collect(batchesOf(recordsOf(chunked(input)), maxEvents, name));

describe('JSON Lines as people save them', () => {
  it('gives the same events and true line numbers, however it is saved and however it arrives', async () => {
    const rows = fc.array(fc.constantFrom(A, B, `  ${A}\t`, `\ufeff${B}`, '', ' \t'), { maxLength: 8 });
    const same = fc.asyncProperty(
      rows,
      fc.constantFrom('\n', '\r\n', '\r'),
      fc.boolean(),
      fc.integer({ min: 1, max: 90 }),
      async (lines, ending, isEnded, size) => {
        const expected = lines.flatMap((text, index) => (text.trim() ? [[index + 1, text.trim()]] : []));
        expect(await read(lines.join(ending) + (isEnded ? ending : ''), size)).toEqual(expected);
      },
    );
    await fc.assert(same, { seed: 1, numRuns: 300 });
  });

  it('reads indented events', async () => {
    const indented = JSON.stringify({ type: 'c', data: { list: [{}] } }, null, 2);
    expect(await read(`${indented}\n${B}\n`)).toEqual([
      [1, indented],
      [9, B],
    ]);
  });

  it.each([
    ['UTF-16', Buffer.from(`\ufeff${A}\r\n`, 'utf16le'), /Line 1 is not UTF-8.*UTF-16/],
    ['UTF-16 with no mark', Buffer.from(`${B}\n`, 'utf16le'), /Line 1 is not UTF-8/],
    ['Windows-1252', Buffer.from(`${B}\n{"data":"São"}`, 'latin1'), /Line 2 is not UTF-8/],
    ['an array', `[\n${A},\n${B}\n]`, /Line 1 begins a JSON array/],
    ['commas between lines', `${A},\n${B}`, /Line 1 goes on after its event/],
    ['two events on a line', `\n${A}${B}`, /Line 2 goes on after its event/],
    ['a cut line', `${A}\n${B.slice(0, -1)}\n${A}`, /Line 2 is not valid JSON: it ends too soon/],
    ['a cut indented event', '{\n "type": "a"', /Line 1 is not valid JSON: it ends too soon/],
    ['NaN', '{"type":"a","data":NaN}', /Line 1 is not valid JSON: .* near .*"data":NaN/],
    ['CSV', 'type,data\na,1', /Line 1 is not a JSON object/],
    ['endless nesting', `{"data":${'['.repeat(100_000)}`, /Line 1 is nested too deeply/],
  ])('names the cause for %s', (_name, input, cause) => expect(read(input)).rejects.toThrow(cause));

  it('refuses a line without end before it fills the memory', async () => {
    async function* endless() {
      yield Buffer.from('{"data":"x');
      for (;;) yield Buffer.from('é'.repeat(500_000));
    }
    await expect(collect(recordsOf(endless()))).rejects.toThrow(/Line 1 is longer than/);
  });
});

describe('batches', () => {
  const keysOf = async (...given) => (await batches(...given)).map((batch) => batch.idempotencyKey);

  it('keep the order and the bytes', async () => {
    const made = await batches([A, B, '', A].join('\n'), 2);
    expect(made.map(({ lines, body }) => [lines, String(body)])).toEqual([
      [[1, 2], `{"events":[${A},${B}]}`],
      [[4], `{"events":[${A}]}`],
    ]);
  });

  it('end early when they are heavy', async () => {
    const heavy = `{"data":"${'x'.repeat(1_000_000)}"}\n`;
    expect((await batches(heavy.repeat(7), 1000)).map(({ lines }) => lines.length)).toEqual([3, 3, 1]);
  });

  it('keep their keys when the file is saved another way or a later line changes', async () => {
    const [first, second] = await keysOf(`${A}\n${B}\n${A}`, 2);
    const [again, changed] = await keysOf(`\ufeff${A}\r\n\r\n${B}\r\n${B}\r\n`, 2);
    expect(again).toBe(first);
    expect(changed).not.toBe(second);
  });

  it('have other keys at another place, and in a run of another name', async () => {
    const keys = [...(await keysOf(`${A}\n${A}`, 1)), ...(await keysOf(`${A}\n${A}`, 1, 'again'))];
    expect(new Set(keys).size).toBe(4);
  });
});
