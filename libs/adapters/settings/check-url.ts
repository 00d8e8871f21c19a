import { isIP } from 'node:net';
import { invalid } from '#domain/refusal.js';
import { AddressGuard, PLAIN_HTTP_OBJECTION } from '../http/address-guard.js';
import { destinationOf } from '../http/destination.js';

const MAX_URL_LENGTH = 4096;
const LOCALHOST = /(^|\.)localhost\.?$/;

/** Refuses what the text alone gives away. Where a name leads is judged at each connection. */
export function checkUrl(field: string, text: string, allowNetworks: string[]): URL {
  if (!/^https?:\/\/[^/]/i.test(text) || !URL.canParse(text)) throw invalid(field, 'must be an http or https URL');
  if (text.length > MAX_URL_LENGTH) throw invalid(field, `must be at most ${MAX_URL_LENGTH} characters`);
  // A URL parser drops or rewrites these, so what is shown would not be what is called.
  if (/[\p{Cc}\p{Cs}\\]/u.test(text)) throw invalid(field, 'must not hold control characters or backslashes');
  const url = new URL(text);
  const { hostname, port, isTls } = destinationOf(url);
  if (port === 0) throw invalid(field, 'must not have port 0');
  if (/[{}]/.test(hostname)) throw invalid(field, 'must not have a macro in its host');

  const guard = new AddressGuard(allowNetworks);
  const addresses = isIP(hostname) ? [hostname] : LOCALHOST.test(hostname) ? ['127.0.0.1', '::1'] : [];
  const objections = addresses.map((address) => guard.objection(address, isTls));
  if (objections[0] && objections.every(Boolean)) throw invalid(field, `is refused: ${objections[0]}`);
  if (!isTls && allowNetworks.length === 0) throw invalid(field, `is refused: ${PLAIN_HTTP_OBJECTION}`);
  return url;
}
