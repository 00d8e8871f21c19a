import { hash } from 'node:crypto';

const SHA256 = /^[0-9a-f]{64}$/i;

/** Gives an identifier as a partner wants it before hashing, or nothing if it is not one. */
type Normalise = (text: string) => string | undefined;

/** An identifier that is already a SHA-256 is not hashed again. */
export function hashed(text: string | undefined, normalise: Normalise = String): string | undefined {
  if (!text) return undefined;
  if (SHA256.test(text)) return text.toLowerCase();
  const normal = normalise(text);
  return normal ? hash('sha256', normal) : undefined;
}

export const lowerCase = (text: string): string => text.toLowerCase();

export const email: Normalise = (text) => (/.@./.test(text) ? lowerCase(text) : undefined);

export const googleEmail: Normalise = (text) =>
  email(text)?.replace(/^[^@]+(?=@(gmail|googlemail)\.com$)/, (user) => user.replaceAll('.', ''));

export const digitsOf = (text: string): string => text.replace(/\D/g, '');

/** With the country code, and without `+` or `00`. */
export const phoneDigits: Normalise = (text) => /^0*([1-9]\d{6,14})$/.exec(digitsOf(text))?.[1];

/** One leading zero marks a national number. A plus before it would make it somebody else's, abroad. */
export function e164(text: string): string | undefined {
  const digits = /^0[1-9]/.test(digitsOf(text)) ? undefined : phoneDigits(text);
  return digits && `+${digits}`;
}
