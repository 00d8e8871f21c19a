import { isArrayAt, isObjectAt, skipValue, visitMembers } from '#domain/json-scan.js';

/** The value at `path` as text: a string decoded, anything else as it was written, so a number keeps its digits. */
export function textAt(data: Buffer, path: string[]): string | undefined {
  let value = data;
  for (const step of path) {
    const container = value;
    if (!isObjectAt(container, 0) && !isArrayAt(container, 0)) return undefined;
    let found: Buffer | undefined;
    let index = 0;
    visitMembers(container, 0, (at, name = String(index++)) => {
      const end = skipValue(container, at, Infinity);
      if (name === step) found = container.subarray(at, end);
      return end;
    });
    if (!found) return undefined;
    value = found;
  }
  const text = value.toString();
  if (text === 'null') return undefined;
  return text.startsWith('"') ? (JSON.parse(text) as string) : text;
}
