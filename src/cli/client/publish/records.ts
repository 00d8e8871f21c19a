import { isArrayAt, isObjectAt, JsonTooDeep, MalformedJson, skipValue, visitDocument } from '#domain/json-scan.js';
import { Failure } from '../failure.js';
import { checkUtf8 } from '../utf8.js';

/** No gateway takes more by default, even as a whole batch. */
const MAX_RECORD_BYTES = 16 * 1024 * 1024;
const MAX_DEPTH = 2000;
const EXCERPT_BYTES = 12;

// The input is held as Latin-1, in which each character is one byte and no byte is changed.
const LINE_BREAK = /\r\n|\n|\r(?!$)/;
/** Not only at the start: files that were joined keep their marks. */
const BYTE_ORDER_MARK = /^\xef\xbb\xbf/;
const BLANK = /^[ \t\r]*$/;

export interface EventRecord {
  /** Where it begins, counted from 1. */
  line: number;
  /** Without the spaces around it. */
  bytes: Buffer;
}

function recordOf(text: string, line: number): EventRecord {
  const bytes = Buffer.from(text, 'latin1');
  const refuse = (cause: string) => new Failure(`Line ${line} ${cause}`);
  let record!: EventRecord;
  const isTooLong = bytes.length > MAX_RECORD_BYTES;
  // One that is too long was cut off, perhaps in the middle of a character.
  if (!isTooLong) checkUtf8(bytes, `Line ${line}`);
  try {
    visitDocument(bytes, (start) => {
      if (isArrayAt(bytes, start))
        throw refuse(
          'begins a JSON array. JSON Lines has one event to a line, with no brackets around them or commas between.',
        );
      if (!isObjectAt(bytes, start)) throw refuse('is not a JSON object, as in {"type":"order.paid","data":{}}');
      if (isTooLong) throw refuse(`is longer than ${MAX_RECORD_BYTES} bytes`);
      const end = skipValue(bytes, start, MAX_DEPTH);
      if (/^\s*[,{]/.test(text.slice(end)))
        throw refuse('goes on after its event. JSON Lines has one event to a line, with no commas between.');
      record = { line, bytes: bytes.subarray(start, end) };
      return end;
    });
  } catch (error) {
    if (error instanceof JsonTooDeep) throw refuse('is nested too deeply');
    if (!(error instanceof MalformedJson)) throw error;
    const at = Number(/at byte (\d+)/.exec(error.message)?.[1] ?? bytes.length);
    const around = bytes.toString('utf8', Math.max(0, at - EXCERPT_BYTES), at + EXCERPT_BYTES);
    throw refuse(`is not valid JSON: ${error.message}, near ${around}`);
  }
  return record;
}

/** The lines of each chunk. A line without end is handed over once it is too long, so that it cannot fill the memory. */
async function* linesOf(chunks: AsyncIterable<Buffer>): AsyncGenerator<string[]> {
  let rest = '';
  for await (const chunk of chunks) {
    const heldBack = rest.endsWith('\r') ? '\r' : '';
    const lines = (heldBack + chunk.toString('latin1')).split(LINE_BREAK);
    lines[0] = rest.slice(0, rest.length - heldBack.length) + lines[0];
    rest = lines.at(-1)!.length > MAX_RECORD_BYTES ? '' : lines.pop()!;
    yield lines;
  }
  yield [rest];
}

/**
 * Reads JSON Lines, and stops at the first line that is not one JSON object. An indented event is read too: it runs
 * from a line that is only `{` to one that is only `}`.
 */
export async function* recordsOf(chunks: AsyncIterable<Buffer>): AsyncGenerator<EventRecord> {
  let line = 0;
  let open: { line: number; text: string } | undefined;
  for await (const lines of linesOf(chunks)) {
    for (const marked of lines) {
      line++;
      const text = marked.replace(BYTE_ORDER_MARK, '');
      if (open) {
        open.text += `\n${text}`;
        if (!text.startsWith('}') && open.text.length <= MAX_RECORD_BYTES) continue;
        yield recordOf(open.text, open.line);
        open = undefined;
      } else if (text.trimEnd() === '{') open = { line, text };
      else if (!BLANK.test(text)) yield recordOf(text, line);
    }
  }
  if (open) yield recordOf(open.text, open.line);
}
