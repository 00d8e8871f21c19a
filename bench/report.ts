import type { Measurement } from './measure/measure.js';
import { CPU_PARTS } from './measure/usage.js';

/** A case's own figures. Their names carry their units. */
export type Figures = Record<string, number | number[] | undefined>;

export interface Row extends Partial<Measurement> {
  name: string;
  figures?: Figures;
}

const NAME_WIDTH = 26;
const MIN_WIDTH = 6;
const CPU_TITLES = ['gate', 'disp', 'proj', 'sched', 'node', 'kafka', 'pg'];

const COLUMNS: [title: string, valueOf: (row: Row) => number | undefined][] = [
  ['per sec', (row) => row.perSecond],
  ['p50 ms', (row) => row.p50Ms],
  ['p99 ms', (row) => row.p99Ms],
  ['lost', (row) => row.lost],
  ['dupl', (row) => row.duplicated],
  ['CPU µs', (row) => row.cpuUs?.total],
  ...CPU_PARTS.map((part, n): (typeof COLUMNS)[number] => [CPU_TITLES[n]!, (row) => row.cpuUs?.[part]]),
  ['(bench)', (row) => row.cpuUs?.bench],
  ['kafka B', (row) => row.storedBytes?.kafka],
  ['   pg B', (row) => row.storedBytes?.postgres],
  ['lag ms', (row) => row.worstLagMs],
];

const rounded = (value: number): number => (Math.abs(value) >= 100 ? Math.round(value) : Number(value.toPrecision(3)));

const lineOf = (name: string, cells: string[]): string =>
  [name.padEnd(NAME_WIDTH), ...cells.map((cell, n) => cell.padStart(Math.max(MIN_WIDTH, COLUMNS[n]![0].length)))]
    .join(' ')
    .trimEnd();

const cellOf = (value: number | undefined): string =>
  value === undefined ? '-' : value.toFixed(value < 100 && !Number.isInteger(value) ? 1 : 0);

/** Rows go to standard output as they come; progress goes to standard error. */
export class Report {
  readonly rows: Row[] = [];

  constructor(private readonly asJson: boolean) {}

  add(row: Row): void {
    if (this.asJson)
      console.log(JSON.stringify(row, (_, value: unknown) => (typeof value === 'number' ? rounded(value) : value)));
    else this.print(row);
    this.rows.push(row);
  }

  progress(text: string): void {
    console.error(`  … ${text}`);
  }

  private print(row: Row): void {
    const isMeasured = ({ perSecond }: Row) => perSecond !== undefined;
    const notes = Object.entries({ ...row.figures, refused: row.refused || undefined })
      .flatMap(([name, value]) => (value === undefined ? [] : `${name} ${[value].flat().map(rounded).join(' ')}`))
      .join(', ');
    if (isMeasured(row)) {
      if (!this.rows.some(isMeasured))
        console.log(
          lineOf(
            '',
            COLUMNS.map(([title]) => title),
          ),
        );
      console.log(
        lineOf(
          row.name,
          COLUMNS.map(([, valueOf]) => cellOf(valueOf(row))),
        ),
      );
    }
    if (notes) console.log(`${(isMeasured(row) ? '' : row.name).padEnd(NAME_WIDTH)} ${notes}`);
  }
}
