import type { Analytics } from '#client/index.js';
import { DAY_MS } from '#domain/time.js';
import { CLOCK, DAY, timeFormat } from '../ui/format.js';

const HOUR_MS = DAY_MS / 24;
const hourly = {
  interval: 'hour',
  periodMs: HOUR_MS,
  tickOf: timeFormat(CLOCK),
  nameOf: timeFormat({ ...DAY, ...CLOCK }),
} as const;
const daily = { interval: 'day', periodMs: DAY_MS, tickOf: timeFormat(DAY), nameOf: timeFormat(DAY) } as const;

export const RANGES = [
  { value: '24h', label: '24 hours', periods: 24, ...hourly },
  { value: '7d', label: '7 days', periods: 7, ...daily },
  { value: '30d', label: '30 days', periods: 30, ...daily },
  { value: '90d', label: '90 days', periods: 90, ...daily },
] as const;

export type Range = (typeof RANGES)[number];

/** A range is made of whole periods, up to the current one, so that the API can answer from its roll-ups alone. */
export function spanOf({ periods, periodMs }: Range, nowMs: number) {
  const endMs = (Math.floor(nowMs / periodMs) + 1) * periodMs;
  return { initdate: new Date(endMs - periods * periodMs).toISOString(), enddate: new Date(endMs - 1).toISOString() };
}

/** The API leaves out the periods in which nothing happened, and a chart must not. */
export function periodsOf({ initDate, series }: Analytics, { periods, periodMs }: Range) {
  const byStart = new Map(series.map((figures) => [Date.parse(figures.start), figures]));
  return Array.from({ length: periods }, (_, index) => {
    const startMs = Date.parse(initDate) + index * periodMs;
    return { start: new Date(startMs).toISOString(), figures: byStart.get(startMs) };
  });
}
