import { DateTime } from 'luxon';
import { DAY_MS } from '#domain/time.js';
import type { Shape } from './fields.js';

/** The milliseconds that a text names: one for a time, a whole UTC day for a date alone. `toMs` is not among them. */
export interface TimeSpan {
  fromMs: number;
  toMs: number;
}

// Year first is the only order that cannot be misread. An offset's plus sign arrives as a space in a careless URL.
const SPELLING =
  /^(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[T ](\d\d?:\d\d[\d:.,]*)(?: ?(?:Z|UTC|GMT)| ?([+ -])([01]\d(?::?[0-5]\d)?))?)?$/i;

export const TIME_EXPECTED = 'a date or time in ISO 8601, such as 2026-03-01 or 2026-03-01T09:30:00Z';

/** A time with no offset is in UTC. */
export function parseTime(text: string): TimeSpan | undefined {
  const [, year, month = '', day = '', clock, sign, offset] = SPELLING.exec(text.trim()) ?? [];
  if (!year) return undefined;
  const date = `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
  const zone = offset ? `${sign === '-' ? '-' : '+'}${offset}` : 'Z';
  const time = DateTime.fromISO(`${date}T${clock?.replace(/^\d:/, '0$&') ?? '00:00'}${zone}`, { zone: 'utc' });
  return time.isValid ? { fromMs: time.toMillis(), toMs: time.toMillis() + (clock ? 1 : DAY_MS) } : undefined;
}

export const time: Shape = {
  schema: { type: 'string', example: '2026-03-01T09:30:00Z' },
  expected: TIME_EXPECTED,
  accepts: (value) => typeof value === 'string' && parseTime(value) !== undefined,
};
