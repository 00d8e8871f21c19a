import { idempotencyKeyOf, type OpenEvent } from '#domain/event.js';
import { invalid } from '#domain/refusal.js';
import { isoTime } from '#domain/time.js';
import { InvalidPayload, occurredAtMsOf } from './adapter.js';
import { textAt } from './payload-text.js';

type Macro = (event: OpenEvent) => string | number | boolean | undefined;

const MAX_PATH_LENGTH = 8000;
const MACRO = /\{([^{}]*)\}/;
const DOT_SEGMENT = /^[^?]*\/\.\.?(\/|\?|$)/;

const FIXED = new Map<string, Macro>([
  ['id', ({ header }) => header.id],
  ['type', ({ header }) => header.type],
  ['idempotencyKey', ({ header }) => idempotencyKeyOf(header)],
  ['occurredAt', ({ header }) => isoTime(occurredAtMsOf(header))],
  ['occurredAtUnix', ({ header }) => Math.floor(occurredAtMsOf(header) / 1000)],
]);

function macroNamed(name: string): Macro {
  const [root, ...path] = name.split('.');
  const isPath = path.length > 0 && path.every(Boolean);
  if (isPath && root === 'data') return ({ data }) => textAt(data, path);
  if (isPath && root === 'attribution') {
    const key = path.join('.');
    return ({ attribution = {} }) => (Object.hasOwn(attribution, key) ? attribution[key] : undefined);
  }
  const fixed = FIXED.get(name);
  if (fixed) return fixed;
  const known = [...FIXED.keys(), 'attribution.*', 'data.*'].join(', ');
  throw invalid('endpoint', `has the unknown macro {${name}}; the macros are ${known}`);
}

// The trip through bytes replaces half a surrogate pair, on which `encodeURIComponent` throws.
const encode = (text: string): string => encodeURIComponent(Buffer.from(text).toString());

/** A URL with macros. Only its path and query are ever expanded, so no value can choose the host. */
export class UrlTemplate {
  /** All that comes before the path. */
  readonly head: string;
  private readonly parts: (string | Macro)[];

  /** Throws `invalid` for a macro that is unknown or misplaced. */
  constructor(url: string) {
    const [, head = '', rest = ''] = /^(.*?\/\/[^/?#]*)([^#]*)/s.exec(url)!;
    const pieces = (rest.startsWith('/') ? rest : `/${rest}`).split(MACRO);
    const shape = pieces.map((piece, index) => (index % 2 ? '\0' : piece)).join('');
    if (/[{}]/.test(head)) throw invalid('endpoint', 'may have macros only in its path and query');
    if (/[{}]/.test(shape)) throw invalid('endpoint', 'has a brace that is not part of a macro');
    if (DOT_SEGMENT.test(shape)) throw invalid('endpoint', 'must not have . or .. in its path');
    const [, ...query] = shape.split('?');
    if (
      query
        .join('?')
        .split('&')
        .some((parameter) => parameter.split('=')[0]!.includes('\0'))
    ) {
      throw invalid('endpoint', 'may not have a macro in the name of a parameter');
    }
    this.head = head;
    this.parts = pieces.map((piece, index) =>
      index % 2 ? macroNamed(piece) : piece.replace(/[^!-~]|["<>]/gu, encode),
    );
  }

  /** The path and query. An absent value is empty. */
  expand(event: OpenEvent): string {
    let path = '';
    for (const part of this.parts) {
      path += typeof part === 'string' ? part : encode(String(part(event) ?? ''));
      if (path.length > MAX_PATH_LENGTH)
        throw new InvalidPayload(`endpoint expands past ${MAX_PATH_LENGTH} characters`);
    }
    // Servers resolve these however they are encoded, and the request would reach another route.
    if (DOT_SEGMENT.test(path)) throw new InvalidPayload('endpoint has a macro that expands to . or .. in its path');
    return path;
  }
}
