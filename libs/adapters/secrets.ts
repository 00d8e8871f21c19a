import { randomBytes } from 'node:crypto';
import { invalid } from '#domain/refusal.js';

const PREFIX = 'whsec_';
// Padded, because some of the stock verifiers cannot decode a secret that is not.
const FORMAT = /^whsec_(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$/;

export const newSecret = (): string => PREFIX + randomBytes(32).toString('base64');

export const secretBytesOf = (secret: string): Buffer => Buffer.from(secret.slice(PREFIX.length), 'base64');

/** Gives back a merchant's own signing secret, if it is fit to be one. */
export function checkSecret(text: string): string {
  const { length } = secretBytesOf(text);
  if (FORMAT.test(text) && length >= 24 && length <= 64) return text;
  throw invalid('secret', `must be ${PREFIX} followed by 24 to 64 bytes in base64`);
}
