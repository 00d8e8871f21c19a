import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';

interface Batch<Item, Result> {
  items: Item[];
  result: Promise<Result>;
}

/**
 * Keeps one call of `flush` under way and lets arrivals gather behind it. Everything in a batch shares one promise,
 * and a flush always begins after the `add` that it answers.
 */
export class Batcher<Item, Result = void> {
  private gathering?: Batch<Item, Result>;
  private last: Promise<unknown> = Promise.resolve();
  private notBeforeMs = 0;

  /** `spacingMs` gives the least time from the start of a flush of `count` items to the start of the next. */
  constructor(
    private readonly flush: (items: Item[]) => Promise<Result>,
    private readonly spacingMs: (count: number) => number = () => 0,
  ) {}

  add(item: Item): Promise<Result> {
    this.gathering ??= this.open();
    this.gathering.items.push(item);
    return this.gathering.result;
  }

  /** Resolves when everything added so far has been flushed or has failed. */
  async settled(): Promise<void> {
    await this.last;
  }

  private open(): Batch<Item, Result> {
    const items: Item[] = [];
    const result = this.last.then(async () => {
      const waitMs = this.notBeforeMs - performance.now();
      await (waitMs >= 1 ? sleep(waitMs) : nextTurn());
      this.gathering = undefined;
      this.notBeforeMs = performance.now() + this.spacingMs(items.length);
      return this.flush(items);
    });
    this.last = result.catch(() => undefined);
    return { items, result };
  }
}
