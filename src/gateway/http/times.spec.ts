import fc from 'fast-check';
import { parseTime } from './times.js';

const HALF_PAST_NOON = Date.UTC(2026, 2, 1, 12, 30);

describe('a time', () => {
  it.each([
    '2026-03-01T12:30:00Z',
    '2026-03-01t12:30:00.000000z',
    ' 2026-03-01 12:30 ',
    '2026/3/1 12:30:00 UTC',
    '2026-03-01 9:30:00-03',
    '2026-03-01 09:30:00 -0300',
    '2026-03-01T14:30:00+02:00',
    '2026-03-01T14:30:00 02:00',
  ])('may be written %p', (text) => {
    expect(parseTime(text)).toEqual({ fromMs: HALF_PAST_NOON, toMs: HALF_PAST_NOON + 1 });
  });

  it('is a whole UTC day when it is a date alone', () => {
    expect(parseTime('2026-03-01')).toEqual({ fromMs: Date.UTC(2026, 2, 1), toMs: Date.UTC(2026, 2, 2) });
  });

  it.each([
    '',
    '01/03/2026',
    '2026-02-30',
    '2026-03-01T25:00',
    '2026',
    '12:30',
    '1772368200',
    '2026-03-01 2:30 PM',
    '2026-03-01T12:30+99:00',
  ])('is not guessed from %p', (text) => expect(parseTime(text)).toBeUndefined());

  it('reads back whatever toISOString writes', () => {
    const times = fc.integer({ min: 0, max: Date.UTC(9999, 11, 31) });
    fc.assert(
      fc.property(times, (ms) => parseTime(new Date(ms).toISOString())?.fromMs === ms),
      { seed: 1 },
    );
  });
});
