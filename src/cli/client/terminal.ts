import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';

// Control characters, which move the cursor or retitle the window, and the marks that reorder text.
const UNSAFE = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Makes someone else's text safe for one line of a terminal. Compact JSON keeps its meaning. */
export const plain = (text: string): string => text.replace(UNSAFE, escaped);

/** In valid JSON a line break or tab can only stand between tokens, so a space does as well. */
export const oneLine = (json: string): string => plain(json.replace(/[\t\r\n]+/g, ' '));

/** Waits when the reader is behind, so that a long list takes no memory. */
export async function print(text: string): Promise<void> {
  if (!process.stdout.write(`${text}\n`)) await once(process.stdout, 'drain');
}

/** For people, beside the output that a script would read. */
export const note = (text: string): void => void process.stderr.write(`${text}\n`);

/** Byte for byte into a file or a pipe. A terminal gets only lines of text. */
export async function printExactly(chunks: Iterable<string> | AsyncIterable<Uint8Array>): Promise<void> {
  const source = Readable.from(chunks, { objectMode: false });
  if (!process.stdout.isTTY) return pipeline(source, process.stdout, { end: false });
  for await (const line of createInterface({ input: source, crlfDelay: Infinity })) await print(plain(line));
}
