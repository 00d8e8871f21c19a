/** A record has up to this many parts that finish on their own, one bit of a mask each. */
export const MAX_PARTS = 30;

/** `count` records from `offset` on, each with the parts in `mask` unfinished. */
export type Run = [offset: number, count: number, mask: number];

export interface Checkpoint {
  /** Every record before this one has been handled, and is finished unless it is in `unfinished`. */
  nextOffset: number;
  unfinished: Run[];
}

/**
 * How far a partition has been read, and which parts of which records are unfinished behind that point. One hanging
 * request therefore pins itself alone: the next owner repeats it, and nothing that was finished after it.
 */
export class Progress {
  /** Counts changes, so that an unchanged checkpoint need not be saved. */
  changes = 0;

  private nextOffset: number;
  private readonly held = new Map<number, number>();
  /** Left unfinished by the previous owner, and not yet read again. */
  private readonly inherited = new Map<number, number>();

  /** Everything before `finishedBefore` is known to be finished, whatever the checkpoint says. */
  constructor({ nextOffset, unfinished }: Checkpoint, finishedBefore = 0) {
    this.nextOffset = Math.max(nextOffset, finishedBefore);
    for (const [first, count, mask] of unfinished) {
      for (let offset = Math.max(first, finishedBefore); offset < first + count; offset++)
        this.inherited.set(offset, mask);
    }
  }

  get firstUnfinished(): number {
    const [held = Infinity] = this.held.keys();
    const [inherited = Infinity] = this.inherited.keys();
    return Math.min(held, inherited, this.nextOffset);
  }

  needsHandling(offset: number): boolean {
    return offset >= this.nextOffset || this.inherited.has(offset);
  }

  /** Keeps a record unfinished after its handler returns. Gives the mask of the parts that are still to do. */
  hold(offset: number, parts = 1): number {
    const mask = this.inherited.get(offset) ?? (1 << parts) - 1;
    if (mask !== 0) this.held.set(offset, mask);
    this.inherited.delete(offset);
    this.nextOffset = Math.max(this.nextOffset, offset + 1);
    return mask;
  }

  /** For a record that is handled anew as a whole, whichever of its parts the previous owner left. */
  holdPart(offset: number, part: number): void {
    this.inherited.delete(offset);
    this.held.set(offset, (this.held.get(offset) ?? 0) | (1 << part));
    this.nextOffset = Math.max(this.nextOffset, offset + 1);
  }

  finish(offset: number, part = 0): void {
    const mask = (this.held.get(offset) ?? 0) & ~(1 << part);
    if (mask === 0) this.held.delete(offset);
    else this.held.set(offset, mask);
    this.changes++;
  }

  /** Every record before `offset` has been handled. */
  advance(offset: number): void {
    for (const inherited of this.inherited.keys()) {
      if (inherited >= offset) break;
      this.inherited.delete(inherited);
    }
    this.nextOffset = Math.max(this.nextOffset, offset);
    this.changes++;
  }

  checkpoint(): Checkpoint {
    const unfinished: Run[] = [];
    let run: Run | undefined;
    const add = (mask: number, offset: number) => {
      if (run && run[0] + run[1] === offset && run[2] === mask) run[1]++;
      else unfinished.push((run = [offset, 1, mask]));
    };
    this.held.forEach(add);
    this.inherited.forEach(add);
    return { nextOffset: this.nextOffset, unfinished };
  }
}
