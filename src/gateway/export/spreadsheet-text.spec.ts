import fc from 'fast-check';
import { spreadsheetText } from './spreadsheet-text.js';

describe('a cell of an export', () => {
  it.each(['=1+1', '+A1', '-A1', '@SUM(A1)', '\t=A1', '\r=A1', '  =A1', '＝1+1'])('is no formula: %j', (text) => {
    expect(spreadsheetText(text)).toBe(`'${text}`);
  });

  it.each(['9007199254740993', '123456789012', '007', '1.10', '12e45', '1-2', '3/4', '9:30 pm', '5%', 'SEPT2', 'true'])(
    'is not turned into a number, a date or a truth value: %j',
    (text) => expect(spreadsheetText(text)).toBe(`'${text}`),
  );

  it.each(['', '1', '200', '500|500|200', 'order.paid', 'market', 'e', '2026-03-01T09:30:00.000Z', 'a=b', 'ação'])(
    'is left alone when a spreadsheet would do so too: %j',
    (text) => expect(spreadsheetText(text)).toBe(text),
  );

  it('gives the text back when one leading apostrophe is taken off', () => {
    const texts = fc.string({ unit: fc.constantFrom(..."'=+-@ \t01e.a") });
    fc.assert(
      fc.property(texts, (text) => spreadsheetText(text).replace(/^'/, '') === text),
      { seed: 1, numRuns: 1000 },
    );
  });
});
