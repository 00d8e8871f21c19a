import { isUtf8 } from 'node:buffer';
import { Failure } from './failure.js';

/** UTF-16 without a byte order mark is valid UTF-8, but no JSON holds a NUL. */
export function checkUtf8(bytes: Buffer, subject: string): void {
  if (isUtf8(bytes) && !bytes.includes(0)) return;
  const cause = 'is not UTF-8 text: it is UTF-16, another encoding such as Windows-1252, or compressed';
  throw new Failure(`${subject} ${cause}. Save it as UTF-8.`);
}

export function textOf(bytes: Buffer, subject: string): string {
  checkUtf8(bytes, subject);
  return new TextDecoder().decode(bytes);
}
