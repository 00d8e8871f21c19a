const LOCALE = 'en';
const count = new Intl.NumberFormat(LOCALE);
const compact = new Intl.NumberFormat(LOCALE, { notation: 'compact' });
const short = new Intl.NumberFormat(LOCALE, { maximumSignificantDigits: 3 });
// Rounded down, so that one dead letter in a million never reads as 100%.
const percent = new Intl.NumberFormat(LOCALE, { style: 'percent', maximumFractionDigits: 2, roundingMode: 'floor' });

const UNITS = [
  ['d', 86_400_000],
  ['h', 3_600_000],
  ['min', 60_000],
  ['s', 1000],
] as const;

export const NOTHING = '–';

export const formatCount = (value: number): string => count.format(value);
export const formatCompact = (value: number): string => compact.format(value);
export const formatShare = (share?: number | null): string => (share == null ? NOTHING : percent.format(share));

export const countOf = (value: number, noun: string, plural = `${noun}s`): string =>
  `${formatCount(value)} ${value === 1 ? noun : plural}`;

export function formatDuration(ms?: number | null): string {
  if (ms == null) return NOTHING;
  const [unit, size] = UNITS.find(([, size]) => ms >= size) ?? ['ms', 1];
  return `${short.format(ms / size)} ${unit}`;
}

/** In UTC, as the API's filters and a receiver's logs are. */
export function timeFormat(options: Intl.DateTimeFormatOptions) {
  const format = new Intl.DateTimeFormat(LOCALE, { ...options, timeZone: 'UTC', hourCycle: 'h23' });
  return (iso: string): string => format.format(new Date(iso));
}

export const DAY = { month: 'short', day: 'numeric' } as const;
export const CLOCK = { hour: '2-digit', minute: '2-digit' } as const;
const inThisYear = timeFormat({ ...DAY, ...CLOCK, second: '2-digit' });
const inAnotherYear = timeFormat({ ...DAY, ...CLOCK, year: 'numeric' });

export const formatTime = (iso: string): string =>
  new Date(iso).getUTCFullYear() === new Date().getUTCFullYear() ? inThisYear(iso) : inAnotherYear(iso);

/** `retry_wait` becomes `Retry wait`. */
export const sentenceCase = (code: string): string => code.charAt(0).toUpperCase() + code.slice(1).replaceAll('_', ' ');
