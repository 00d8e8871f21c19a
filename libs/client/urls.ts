import { MaloteError } from './errors.js';

type Scalar = string | number | boolean | Date;
export type Query = Record<string, Scalar | readonly Scalar[] | undefined>;

export function baseUrlOf(given: string): string {
  const url = URL.canParse(given) ? new URL(given) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new MaloteError('url must begin with http:// or https:// and hold no credentials');
  }
  return url.origin + url.pathname.replace(/\/+$/, '');
}

function segmentOf(value: string): string {
  // No escape keeps these from leading to another route.
  if (!value || value === '.' || value === '..') throw new MaloteError(`${JSON.stringify(value)} is not an id`);
  return encodeURIComponent(value);
}

/** A template tag that keeps each value within one segment of the path. */
export const path = (parts: TemplateStringsArray, ...values: string[]): string =>
  String.raw(parts, ...values.map(segmentOf));

export function searchOf(query: Query = {}): string {
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined) search.set(name, value instanceof Date ? value.toISOString() : String(value));
  }
  return search.size > 0 ? `?${search.toString()}` : '';
}
