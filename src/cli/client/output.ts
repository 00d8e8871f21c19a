import type { Flags } from './command.js';
import { type Cell, shown } from './table.js';
import { plain, print } from './terminal.js';

export const jsonLine = (value: object): string => plain(JSON.stringify(value));

function cellOf(value: unknown): Cell {
  if (typeof value !== 'object' || value === null) return value as Cell;
  const isFlatList = Array.isArray(value) && value.every((item) => typeof item !== 'object');
  return isFlatList ? value.join(', ') || 'none' : JSON.stringify(value);
}

/** One field to a line, under the API's own names, without those that are empty. */
export function fieldLines(record: object): string {
  const fields = Object.entries(record).filter(
    ([name, value]) => value !== null && value !== undefined && !['merchant', '_links'].includes(name),
  );
  const width = Math.max(...fields.map(([name]) => name.length));
  return fields.map(([name, value]) => `${name.padEnd(width)}  ${shown(cellOf(value))}`).join('\n');
}

/** Scripts get the record. People get the sentence, or else its fields. */
export const printRecord = ({ json }: Flags, record: object, sentence?: string): Promise<void> =>
  print(json ? jsonLine(record) : sentence === undefined ? fieldLines(record) : plain(sentence));
