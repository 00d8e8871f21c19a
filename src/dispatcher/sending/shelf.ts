import { MAX_RETRIES } from '#domain/endpoint.js';
import { Batcher } from '#runtime/batcher.js';
import { persist } from '#runtime/loops.js';
import type { ParkedRow, Put, Removal, StageTime } from '#store/delivery/parked-row.js';
import type { ParkedStore } from '#store/delivery/parked.js';

type Step = { put: Put } | { removal: Removal } | { task: () => Promise<void> };

/**
 * One endpoint's parked rows. Its steps run in rounds, writes first and then reads, so a read sees every write asked
 * for before it and overlaps none. Memory holds only when the next row of each stage is due, however many there are.
 */
export class Shelf {
  /** False only when it is certain that no row has an order key. */
  mayHaveOrdered = false;

  private readonly nextDueMs = new Map<number, number>();
  /** Dispatches and order keys with a write that waits for the next round. */
  private readonly unwritten = new Set<string>();
  private readonly unwrittenKeys = new Set<string>();
  private readonly rounds = new Batcher<Step, boolean>((steps) => this.run(steps));
  private stepsUnderWay = 0;
  /** Writes and reads of first attempts, which `nextDueMs` does not show until they end. */
  private firstsInTransit = 0;

  /** `confirm` waits out any doubt about the partition, and says whether it is still this process's. */
  constructor(
    private readonly endpointId: string,
    private readonly store: ParkedStore,
    private readonly confirm: () => Promise<boolean>,
  ) {}

  get isBusy(): boolean {
    return this.stepsUnderWay > 0;
  }

  get mayHaveFirstAttempts(): boolean {
    return this.firstsInTransit > 0 || this.nextDueMs.has(0);
  }

  /** Infinity when no row is waiting to be read. */
  get firstDueMs(): number {
    return this.nextDueMs.size === 0 ? Infinity : Math.min(...this.nextDueMs.values());
  }

  /** For a shelf that an earlier owner left rows on. */
  assumeAnything(): void {
    this.mayHaveOrdered = true;
    for (let retriesUsed = 0; retriesUsed <= MAX_RETRIES; retriesUsed++) this.note({ retriesUsed, dueAtMs: 0 });
  }

  /** A row is there to be read, at this time. */
  note({ retriesUsed, dueAtMs }: StageTime): void {
    this.nextDueMs.set(retriesUsed, Math.min(dueAtMs, this.nextDueMs.get(retriesUsed) ?? Infinity));
  }

  /** Says whether it was written: it is not once the partition is lost. */
  put(put: Put): Promise<boolean> {
    this.unwritten.add(put.dispatchId);
    if (put.retriesUsed === 0) this.firstsInTransit++;
    if (put.orderKey !== null) {
      this.unwrittenKeys.add(put.orderKey);
      this.mayHaveOrdered = true;
    }
    return this.add({ put });
  }

  remove(removal: Removal): Promise<boolean> {
    this.unwritten.add(removal.dispatchId);
    return this.add({ removal });
  }

  /** Runs `task`, until it succeeds, in the next round. Only a task may call the methods below. */
  later(task: () => Promise<void>): void {
    void this.add({ task });
  }

  hasDue(cutoffOf: (retriesUsed: number) => number): boolean {
    for (const [retriesUsed, dueAtMs] of this.nextDueMs) if (dueAtMs <= cutoffOf(retriesUsed)) return true;
    return false;
  }

  async readDue(cutoffOf: (retriesUsed: number) => number, inMemory: string[], limit: number): Promise<ParkedRow[]> {
    const due = [...this.nextDueMs].flatMap(([retriesUsed, dueAtMs]) =>
      dueAtMs <= cutoffOf(retriesUsed) ? { retriesUsed, dueAtMs } : [],
    );
    const stages = due.map(({ retriesUsed }) => retriesUsed);
    const cutoffs = stages.map((retriesUsed) => ({ retriesUsed, dueAtMs: Math.floor(cutoffOf(retriesUsed)) }));
    const except = [...inMemory, ...this.unwritten];
    // Forgotten now, so that whatever is noted during the read outlasts its answer.
    for (const stage of stages) this.nextDueMs.delete(stage);
    const firsts = Number(stages.includes(0));
    this.firstsInTransit += firsts;
    let next = due;
    try {
      const rows = await this.store.due(this.endpointId, cutoffs, except, limit);
      if (rows.length < limit)
        next = await this.store.nextDue(this.endpointId, stages, [...except, ...rows.map((row) => row.dispatchId)]);
      return rows;
    } finally {
      for (const stage of next) this.note(stage);
      this.firstsInTransit -= firsts;
    }
  }

  /** Those of `keys` that have rows, or are about to. */
  async parkedAmong(keys: string[]): Promise<Set<string>> {
    const { found, hasAny } = await this.store.orderKeysAmong(this.endpointId, keys);
    this.mayHaveOrdered = hasAny || this.unwrittenKeys.size > 0;
    return new Set([...found, ...this.unwrittenKeys]);
  }

  async release(atMs: number): Promise<void> {
    await this.store.release(this.endpointId, atMs);
    for (const retriesUsed of this.nextDueMs.keys()) this.note({ retriesUsed, dueAtMs: atMs });
  }

  private add(step: Step): Promise<boolean> {
    this.stepsUnderWay++;
    return this.rounds.add(step);
  }

  private async run(steps: Step[]): Promise<boolean> {
    const puts = steps.flatMap((step) => ('put' in step ? step.put : []));
    const removals = steps.flatMap((step) => ('removal' in step ? step.removal : []));
    this.unwritten.clear();
    this.unwrittenKeys.clear();
    const isOwned = await this.confirm();
    if (isOwned && puts.length + removals.length > 0) {
      const unblocked = await this.store.write({ endpointId: this.endpointId, puts, removals });
      for (const stage of [...puts, ...unblocked]) this.note(stage);
    }
    this.firstsInTransit -= puts.filter(({ retriesUsed }) => retriesUsed === 0).length;
    for (const step of steps) {
      if ('task' in step) await persist('reading parked work', async () => (await this.confirm()) && step.task());
    }
    this.stepsUnderWay -= steps.length;
    return isOwned;
  }
}
