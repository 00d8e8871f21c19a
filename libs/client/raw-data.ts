import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { MaloteError } from './errors.js';

/** An event with its payload as a value, or as JSON text whose digits, key order and spaces are kept. */
export type WithData<Fields> = Omit<Fields, 'data'> &
  ({ data: unknown; dataJson?: undefined } | { dataJson: string; data?: undefined });

export function eventJsonOf({ dataJson, ...fields }: { dataJson?: string; [name: string]: unknown }): string {
  if (dataJson === undefined) return JSON.stringify(fields);
  if (fields.data !== undefined) throw new MaloteError('Give data or dataJson, not both');
  try {
    // Anything but one value could end `data` early and set other fields.
    JSON.parse(dataJson);
  } catch (cause) {
    throw new MaloteError(`The payload is not valid JSON: ${(cause as Error).message}`, { cause });
  }
  const others = JSON.stringify(fields).slice(1, -1);
  return `{${others}${others && ','}"data":${dataJson}}`;
}

/** The text of `data` in a JSON object, exactly as it stands there. */
export function dataJsonIn(json: string): string | undefined {
  const root = parseTree(json);
  const data = root && findNodeAtLocation(root, ['data']);
  return data && json.slice(data.offset, data.offset + data.length);
}
