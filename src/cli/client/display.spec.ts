import fc from 'fast-check';
import { jsonLine } from './output.js';
import { Progress } from './progress.js';
import { Table } from './table.js';
import { plain } from './terminal.js';

describe("other people's text", () => {
  it('cannot steer a terminal', () => {
    expect(plain('\x1b[2J\x9b\r\n\u202eã😀')).toBe('\\u001b[2J\\u009b\\u000d\\u000a\\u202eã😀');
  });

  it('keeps its meaning in JSON', () => {
    const same = fc.property(fc.string({ unit: 'binary' }), (text) => JSON.parse(jsonLine({ text })).text === text);
    fc.assert(same, { seed: 1, examples: [['\x7f\x9b\u2028\u202e\\']] });
  });
});

describe('a table', () => {
  it('lines up wide characters, and has one heading however many blocks follow', async () => {
    const table = new Table<any>({ NAME: (row) => row.name, N: (row) => row.n });
    expect(await table.format([{ name: '日本語', n: 0 }, { name: 'a' }])).toBe('NAME    N\n日本語  0\na       -');
    expect(await table.format([{ name: 'b', n: 2 }])).toBe('b       2');
  });
});

describe('progress', () => {
  function shown(isTTY) {
    let text = '';
    const progress = new Progress({ isTTY, columns: 80, write: (more) => Boolean((text += more)) });
    progress.show('500 events', 0.5);
    return text;
  }

  it('is a bar on a terminal', () =>
    expect(shown(true)).toContain(`${'█'.repeat(12)}${'░'.repeat(12)} 50%  500 events`));
  it('stays out of the log of a short run', () => expect(shown(false)).toBe(''));
});
