import { plain } from './terminal.js';

export type Cell = string | number | boolean | null | undefined;

/** By heading. */
export type Columns<Row> = Record<string, (row: Row) => Cell>;

export const shown = (cell: Cell): string => (cell === null || cell === undefined ? '-' : plain(String(cell)));

/** Lays out rows as they come. Columns widen when a later block needs it, and the heading is printed once. */
export class Table<Row> {
  private widths?: number[];

  constructor(private readonly columns: Columns<Row>) {}

  async format(rows: Row[]): Promise<string> {
    const lines = rows.map((row) => Object.values(this.columns).map((cellOf) => shown(cellOf(row))));
    if (!this.widths) lines.unshift(Object.keys(this.columns));
    const widthOf = await measureFor(lines.flat());
    const widths = lines[0]!.map((_, at) =>
      Math.max(this.widths?.[at] ?? 0, ...lines.map((line) => widthOf(line[at]!))),
    );
    this.widths = widths;
    const pad = (cell: string, at: number) => cell + ' '.repeat(widths[at]! - widthOf(cell));
    return lines.map((line) => line.map(pad).join('  ').trimEnd()).join('\n');
  }
}

/** Unicode's tables take long to load, and most output has no need of them. */
async function measureFor(cells: string[]): Promise<(cell: string) => number> {
  const isNarrow = cells.every((cell) => /^[ -~…]*$/.test(cell));
  return isNarrow ? (cell) => cell.length : (await import('string-width')).default;
}
