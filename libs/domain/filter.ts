import sift from 'sift';
import { invalid } from './refusal.js';

type Filter = Record<string, unknown>;

// `$where` runs code and `$regex` can run for ever, so neither is offered.
const OPERATORS = '$eq $ne $gt $gte $lt $lte $in $nin $exists $all $size $elemMatch $and $or $nor $not'.split(' ');
const MAX_FILTER_BYTES = 8192;

const compiled = new WeakMap<Filter, (payload: unknown) => boolean>();

/** A filter is a MongoDB-style query on the event's `data`. */
export function matchesFilter(filter: Filter, payload: unknown): boolean {
  let matches = compiled.get(filter);
  if (!matches) compiled.set(filter, (matches = sift.default(filter)));
  return matches(payload);
}

export function checkFilter(filter: Filter): void {
  const text = JSON.stringify(filter, (name, value: unknown) => {
    if (name.startsWith('$') && !OPERATORS.includes(name)) {
      throw invalid('filter', `uses ${name}; the operators are ${OPERATORS.join(', ')}`);
    }
    if (['$in', '$nin', '$all', '$and', '$or', '$nor'].includes(name) && !Array.isArray(value)) {
      throw invalid('filter', `needs a list after ${name}`);
    }
    return value;
  });
  if (text.length > MAX_FILTER_BYTES) throw invalid('filter', `must be at most ${MAX_FILTER_BYTES} characters`);
  if (text.includes('\\u0000')) throw invalid('filter', 'must not contain a NUL character');
  try {
    matchesFilter(filter, {});
  } catch (error) {
    throw invalid('filter', `is not a valid query: ${(error as Error).message}`);
  }
}
