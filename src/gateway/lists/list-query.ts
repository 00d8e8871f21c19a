import { type IdPrefix, isId } from '#domain/ids.js';
import { invalid } from '#domain/refusal.js';
import { DAY_MS } from '#domain/time.js';
import { choice, Parameter, text, whole } from '../http/fields.js';
import { parseTime, time, type TimeSpan } from '../http/times.js';

/** Totals stop counting here. */
export const TOTAL_CAP = 10_000;
const MAX_OFFSET = 1_000_000;
const DEFAULT_LIMIT = 20;
/** The latest time that an id can tell. */
const END_OF_TIME_MS = 2 ** 48 - 1;

export class DateRangeQuery {
  @Parameter(time, { description: 'Made on this UTC day', example: '2026-03-01' }) daterange?: string;
  @Parameter(time, { description: 'Made after this time or day' }) daterangegt?: string;
  @Parameter(time, { description: 'Made at or after this time or day' }) daterangegte?: string;
  @Parameter(time, { description: 'Made before this time or day' }) daterangelt?: string;
  @Parameter(time, { description: 'Made up to this time, or to the end of this day' }) daterangelte?: string;
}

export class ListQuery extends DateRangeQuery {
  @Parameter(whole(1, 100), { default: DEFAULT_LIMIT }) limit?: number;
  @Parameter(whole(0, MAX_OFFSET), { description: 'Rows to skip. A cursor is faster on deep pages.' }) offset?: number;
  @Parameter(text(), { description: 'The `nextCursor` of the page before' }) cursor?: string;
  @Parameter(choice(['descending', 'ascending']), { default: 'descending', description: 'By when each was made' })
  sort?: 'descending' | 'ascending';
}

/** What the `daterange` parameters allow together; all of time when there are none. */
export function timeSpanOf(query: DateRangeQuery): TimeSpan {
  const spanOf = (given?: string) => (given === undefined ? undefined : parseTime(given));
  const onDay = spanOf(query.daterange);
  const dayMs = onDay && Math.floor(onDay.fromMs / DAY_MS) * DAY_MS;
  const starts = [dayMs, spanOf(query.daterangegt)?.toMs, spanOf(query.daterangegte)?.fromMs];
  const ends = [onDay && dayMs! + DAY_MS, spanOf(query.daterangelt)?.fromMs, spanOf(query.daterangelte)?.toMs];
  return {
    fromMs: Math.max(...starts.map((ms) => ms ?? 0), 0),
    toMs: Math.max(Math.min(...ends.map((ms) => ms ?? END_OF_TIME_MS)), 0),
  };
}

/** Sorts below every id made at or after `ms`, and above every earlier one. */
export const idBoundAt = (prefix: IdPrefix, ms: number): string => `${prefix}_${ms.toString(16).padStart(12, '0')}`;

export interface PageRequest extends TimeSpan {
  limit: number;
  offset: number;
  ascending: boolean;
  /** The key of the last row of the page before. With it, rows are sought and not skipped. */
  after?: string;
  /** The rows to skip: `offset`, or none when `after` is set. */
  skip: number;
}

export const cursorOf = ({ ascending }: PageRequest, after: string, offset: number): string =>
  Buffer.from(`${ascending ? 'a' : 'd'}.${offset}.${after}`).toString('base64url');

/** `keys` is the prefix of the ids that order the list, or the test of another kind of key. */
export function pageRequestOf(query: ListQuery, keys: IdPrefix | ((key: string) => boolean)): PageRequest {
  const { limit = DEFAULT_LIMIT, offset = 0, cursor, sort } = query;
  const page = { ...timeSpanOf(query), limit, offset, skip: offset, ascending: sort === 'ascending' };
  if (cursor === undefined) return page;
  if (offset > 0) throw invalid('cursor', 'cannot be given with offset');

  const [, order, position, after] =
    /^([ad])\.(\d{1,15})\.(.+)$/.exec(Buffer.from(cursor, 'base64url').toString()) ?? [];
  const isKey = after !== undefined && (typeof keys === 'string' ? isId(keys, after) : keys(after));
  if (!isKey) throw invalid('cursor', 'must be a nextCursor of this list');
  const ascending = order === 'a';
  if (sort && page.ascending !== ascending) throw invalid('cursor', 'belongs to the other sort order');
  return { ...page, offset: Number(position), skip: 0, ascending, after };
}
