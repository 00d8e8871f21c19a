import { isUtf8 } from 'node:buffer';
import { JsonTooDeep, MalformedJson, skipValue, visitDocument } from '#domain/json-scan.js';
import { invalid } from '#domain/refusal.js';

const MAX_MEMBERS = 1000;
const LONE_SURROGATE = /\p{Surrogate}/u;

/**
 * Checks that `body` is one JSON document in UTF-8. `visit` reads its value, which starts at `at` in `bytes`, and
 * gives the position after it.
 */
export function scanBody(body: Buffer, visit: (bytes: Buffer, at: number) => number): void {
  const bytes = body[0] === 0xef && body[1] === 0xbb && body[2] === 0xbf ? body.subarray(3) : body;
  if (!isUtf8(bytes)) throw invalid('body', 'must be JSON in UTF-8, not compressed or in another encoding');
  try {
    visitDocument(bytes, (at) => visit(bytes, at));
  } catch (error) {
    throw error instanceof MalformedJson ? invalid('body', `is not valid JSON: ${error.message}`) : error;
  }
}

export function skipField(bytes: Buffer, at: number, field: string, maxDepth: number): number {
  try {
    return skipValue(bytes, at, maxDepth);
  } catch (error) {
    throw error instanceof JsonTooDeep ? invalid(field, `must not nest more than ${maxDepth} levels deep`) : error;
  }
}

export const fieldPath = (parent: string, name: string | number): string =>
  typeof name === 'number' ? `${parent}[${name}]` : parent ? `${parent}.${name}` : name;

/** Postgres can store neither a NUL nor half of a surrogate pair. */
export function checkText(text: string, field: string): void {
  if (text.includes('\0')) throw invalid(field, 'must not contain a NUL character');
  if (LONE_SURROGATE.test(text)) throw invalid(field, 'must not contain a lone surrogate');
}

/** Refuses, at any depth, what would be lost or changed on its way to being stored. */
export function checkStorable(value: unknown, path: string): void {
  if (typeof value === 'string') return checkText(value, path || 'body');
  if (value === Infinity || value === -Infinity) throw invalid(path || 'body', 'is too large a number');
  if (typeof value !== 'object' || value === null) return;
  if (Array.isArray(value)) return value.forEach((item, index) => checkStorable(item, fieldPath(path, index)));

  const names = Object.keys(value);
  if (names.length > MAX_MEMBERS) throw invalid(path || 'body', `must have at most ${MAX_MEMBERS} fields`);
  for (const name of names) {
    checkText(name, path || 'body');
    if (name in Object.prototype) throw invalid(fieldPath(path, name), 'is a reserved name');
    checkStorable((value as Record<string, unknown>)[name], fieldPath(path, name));
  }
}

/** An empty body is no body. */
export function parseBody(body: Buffer, maxDepth: number): unknown {
  if (body.length === 0) return undefined;
  let value: unknown;
  scanBody(body, (bytes, at) => {
    const end = skipField(bytes, at, 'body', maxDepth);
    value = JSON.parse(bytes.toString('utf8', at, end));
    return end;
  });
  checkStorable(value, '');
  return value;
}
