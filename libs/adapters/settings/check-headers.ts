import { invalid } from '#domain/refusal.js';
import type { DraftSettings } from './credentials.js';

const MAX_HEADERS_LENGTH = 16 * 1024;
const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
const PRINTABLE = /^[\t -~]*$/;
const FRAMING =
  /^(host|connection|keep-alive|upgrade|expect|te|trailer|transfer-encoding|proxy-.*|content-(length|type|encoding))$/;

function checkValue(field: string, value: unknown): void {
  if (typeof value !== 'string' || !PRINTABLE.test(value)) throw invalid(field, 'must be one line of ASCII text');
  if (value.length > MAX_HEADERS_LENGTH) throw invalid(field, `must be at most ${MAX_HEADERS_LENGTH} characters`);
}

/** Checks all that an endpoint adds to a request's headers. `ownHeaders` are its adapter's. */
export function checkHeaders({ headers, authorization, oauth2 }: DraftSettings, url: URL, ownHeaders: string[]): void {
  const entries = Object.entries(headers ?? {});
  if (entries.flat().join('').length > MAX_HEADERS_LENGTH) {
    throw invalid('headers', `must be at most ${MAX_HEADERS_LENGTH} characters in all`);
  }
  const names = new Set<string>();
  for (const [given, value] of entries) {
    const name = given.toLowerCase();
    if (!TOKEN.test(given)) throw invalid('headers', `has ${JSON.stringify(given)}, which is not a header name`);
    if (FRAMING.test(name) || ownHeaders.includes(name)) throw invalid(`headers.${given}`, 'is set by Malote');
    if (names.has(name)) throw invalid(`headers.${given}`, 'is given twice');
    checkValue(`headers.${given}`, value);
    names.add(name);
  }

  if (authorization) {
    if (!TOKEN.test(authorization.type ?? '')) throw invalid('authorization.type', 'must be one word, such as Bearer');
    if (!authorization.value) throw invalid('authorization.value', 'is required');
    checkValue('authorization.value', authorization.value);
  }

  const [first, second] = [
    (url.username || url.password) && 'a user in the URL',
    names.has('authorization') && 'headers.authorization',
    authorization && 'authorization',
    oauth2 && 'oauth2',
  ].filter((source) => typeof source === 'string' && source !== '') as string[];
  if (second) throw invalid(second, `cannot be used with ${first}: both set the Authorization header`);
}
