import type { DispatchRow } from './dispatch.entity.js';
import { type Ending, endingOf, outcomeCodeOf } from './outcome-code.js';

export type Counted = Pick<DispatchRow, 'status' | 'reason' | 'responseTime' | 'decidedAfterMs'>;

/** Where each histogram's cells begin. The cells below them count dispatches by status and reason. */
const HISTOGRAMS = { responseTime: 1000, deliveryTime: 2000 };
const HISTOGRAM_CELLS = 1000;
/** A percentile is then within 4.5% of the true one. */
const BUCKETS_PER_DOUBLING = 8;
const CELL_BYTES = 8;

const bucketOf = (ms: number): number => (ms < 1 ? 0 : 1 + Math.round(BUCKETS_PER_DOUBLING * Math.log2(ms)));
const middleOf = (bucket: number): number =>
  bucket === 0 ? 0 : Math.round(2 ** ((bucket - 1) / BUCKETS_PER_DOUBLING));

/** Counts and histograms of dispatches. They are whole numbers only, so a dispatch can be taken out again exactly. */
export class Figures {
  private readonly cells = new Map<number, number>();

  static decode(bytes: Buffer): Figures {
    const figures = new Figures();
    for (let at = 0; at < bytes.length; at += CELL_BYTES)
      figures.cells.set(bytes.readUInt16BE(at), bytes.readIntBE(at + 2, 6));
    return figures;
  }

  /** A `weight` of -1 takes the dispatch out. */
  count({ status, reason, responseTime, decidedAfterMs }: Counted, weight: number): void {
    this.bump(outcomeCodeOf({ status, reason, responseStatusCode: null }) / 1000, weight);
    if (responseTime !== null) this.bump(HISTOGRAMS.responseTime + bucketOf(responseTime), weight);
    if (status === 'delivered') this.bump(HISTOGRAMS.deliveryTime + bucketOf(decidedAfterMs), weight);
  }

  add(other: Figures): void {
    other.cells.forEach((count, cell) => this.bump(cell, count));
  }

  /** Empty when nothing is counted. */
  encode(): Buffer {
    const cells = this.sorted();
    const bytes = Buffer.allocUnsafe(cells.length * CELL_BYTES);
    cells.forEach(([cell, count], place) => bytes.writeIntBE(count, bytes.writeUInt16BE(cell, place * CELL_BYTES), 6));
    return bytes;
  }

  endings(): [Ending, number][] {
    return this.sorted(0, HISTOGRAMS.responseTime).map(([cell, count]) => [endingOf(cell * 1000), count]);
  }

  /** For each fraction, the time within which that share ended, or null when there is nothing to go by. */
  percentiles(histogram: keyof typeof HISTOGRAMS, fractions: number[]): (number | null)[] {
    const first = HISTOGRAMS[histogram];
    const cells = this.sorted(first, first + HISTOGRAM_CELLS);
    const total = cells.reduce((sum, [, count]) => sum + count, 0);
    return fractions.map((fraction) => {
      let seen = 0;
      const reached = cells.find(([, count]) => (seen += count) >= fraction * total);
      return reached ? middleOf(reached[0] - first) : null;
    });
  }

  private sorted(from = 0, to = Infinity): [cell: number, count: number][] {
    return [...this.cells]
      .filter(([cell, count]) => count !== 0 && cell >= from && cell < to)
      .sort(([a], [b]) => a - b);
  }

  private bump(cell: number, count: number): void {
    this.cells.set(cell, (this.cells.get(cell) ?? 0) + count);
  }
}
