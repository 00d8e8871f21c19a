/**
 * Checks JSON as bytes and says where its parts lie, without building them. That is how a payload is carried byte
 * for byte, and at a fraction of the cost of parsing it.
 */
export class MalformedJson extends Error {}
export class JsonTooDeep extends Error {}

const [QUOTE, BACKSLASH, COMMA, COLON, MINUS, PLUS, DOT, ZERO] = [0x22, 0x5c, 0x2c, 0x3a, 0x2d, 0x2b, 0x2e, 0x30];
const [OPEN_OBJECT, CLOSE_OBJECT, OPEN_ARRAY, CLOSE_ARRAY] = [0x7b, 0x7d, 0x5b, 0x5d];
const LITERALS = new Map(['true', 'false', 'null'].map((word) => [word.charCodeAt(0), word]));
const ESCAPE = /^(?:["\\/bfnrt]|u[0-9a-fA-F]{4})/;

const isDigit = (byte: number | undefined): boolean => byte !== undefined && byte >= ZERO && byte <= 0x39;

function fail(bytes: Buffer, at: number): never {
  throw new MalformedJson(at < bytes.length ? `unexpected character at byte ${at}` : 'it ends too soon');
}

function skipSpace(bytes: Buffer, at: number): number {
  for (; at < bytes.length; at++) {
    const byte = bytes[at]!;
    if (byte > 0x20 || (byte !== 0x20 && byte !== 0x0a && byte !== 0x0d && byte !== 0x09)) break;
  }
  return at;
}

function skipString(bytes: Buffer, at: number): number {
  if (bytes[at] !== QUOTE) fail(bytes, at);
  for (at++; at < bytes.length; at++) {
    const byte = bytes[at]!;
    if (byte === QUOTE) return at + 1;
    if (byte < 0x20) break;
    if (byte === BACKSLASH && bytes[++at] !== QUOTE && !ESCAPE.test(bytes.toString('latin1', at, at + 5))) break;
  }
  return fail(bytes, at);
}

function skipDigits(bytes: Buffer, at: number): number {
  if (!isDigit(bytes[at])) fail(bytes, at);
  while (at < bytes.length && isDigit(bytes[at])) at++;
  return at;
}

function skipNumber(bytes: Buffer, at: number): number {
  if (bytes[at] === MINUS) at++;
  at = bytes[at] === ZERO ? at + 1 : skipDigits(bytes, at);
  if (bytes[at] === DOT) at = skipDigits(bytes, at + 1);
  if (bytes[at] !== 0x65 && bytes[at] !== 0x45) return at;
  return skipDigits(bytes, bytes[at + 1] === PLUS || bytes[at + 1] === MINUS ? at + 2 : at + 1);
}

function skipLiteral(bytes: Buffer, at: number): number {
  const word = LITERALS.get(bytes[at]!) ?? fail(bytes, at);
  for (let n = 1; n < word.length; n++) if (bytes[at + n] !== word.charCodeAt(n)) fail(bytes, at + n);
  return at + word.length;
}

/** Reads the value that starts at `at`, and gives the position after it. `name` is absent in an array. */
export type Visitor = (at: number, name: string | undefined) => number;

function skipContainer(bytes: Buffer, at: number, depthLeft: number, visit?: Visitor): number {
  const isObject = bytes[at] === OPEN_OBJECT;
  const close = isObject ? CLOSE_OBJECT : CLOSE_ARRAY;
  at = skipSpace(bytes, at + 1);
  if (bytes[at] === close) return at + 1;
  for (;;) {
    let name: string | undefined;
    if (isObject) {
      const nameEnd = skipString(bytes, at);
      if (visit) name = JSON.parse(bytes.toString('utf8', at, nameEnd)) as string;
      at = skipSpace(bytes, nameEnd);
      if (bytes[at] !== COLON) fail(bytes, at);
      at = skipSpace(bytes, at + 1);
    }
    at = skipSpace(bytes, visit ? visit(at, name) : skipValue(bytes, at, depthLeft));
    if (bytes[at] === close) return at + 1;
    if (bytes[at] !== COMMA) fail(bytes, at);
    at = skipSpace(bytes, at + 1);
  }
}

/** Gives the position after the value that starts at `at`. It may nest `maxDepth` objects or arrays deep. */
export function skipValue(bytes: Buffer, at: number, maxDepth: number): number {
  const first = bytes[at];
  if (first === QUOTE) return skipString(bytes, at);
  if (first === OPEN_OBJECT || first === OPEN_ARRAY) {
    if (maxDepth === 0) throw new JsonTooDeep();
    return skipContainer(bytes, at, maxDepth - 1);
  }
  return first === MINUS || isDigit(first) ? skipNumber(bytes, at) : skipLiteral(bytes, at);
}

export const isObjectAt = (bytes: Buffer, at: number): boolean => bytes[at] === OPEN_OBJECT;
export const isArrayAt = (bytes: Buffer, at: number): boolean => bytes[at] === OPEN_ARRAY;

/** Hands each member of the object or array at `at` to `visit`, and gives the position after it. */
export const visitMembers = (bytes: Buffer, at: number, visit: Visitor): number => skipContainer(bytes, at, 0, visit);

/** Hands a document's one value to `visit`, and checks that only white space surrounds it. */
export function visitDocument(bytes: Buffer, visit: (at: number) => number): void {
  const end = skipSpace(bytes, visit(skipSpace(bytes, 0)));
  if (end < bytes.length) fail(bytes, end);
}
