import Denque from 'denque';
import type { Work } from './work.js';

/**
 * The work that one lane has in memory and has not started. Replays come after live work, a retry sleeps until it is
 * due, and ordered work stands in a chain behind the work that has its key. Work that was parked takes turns with live
 * work, so that a lane which is always full starves neither.
 */
export class WaitingRoom {
  private readonly live = new Denque<Work>();
  private readonly recalled = new Denque<Work>();
  private readonly replays = new Denque<Work>();
  private readonly sleeping = new Map<Work, NodeJS.Timeout>();
  /** The head of a chain is waiting like any other work, or has been started. */
  private readonly chains = new Map<string, Denque<Work>>();
  private followers = 0;
  private recalledReplays = 0;
  private isRecalledNext = true;

  constructor(private readonly onReady: () => void) {}

  get hasReady(): boolean {
    return this.size > this.followers;
  }

  /** Without the sleeping work. */
  get size(): number {
    return this.live.length + this.recalled.length + this.replays.length + this.followers;
  }

  /** The part of `size` that more parked work would stand behind. */
  get stock(): number {
    return this.recalled.length + this.recalledReplays + this.followers;
  }

  /** Since when the next work has been ready. */
  get oldestSinceMs(): number {
    return (this.live.peekFront() ?? this.recalled.peekFront() ?? this.replays.peekFront())?.sinceMs ?? 0;
  }

  add(work: Work, waitMs: number): void {
    if (work.orderKey !== undefined) {
      const chain = this.chains.get(work.orderKey);
      if (chain) {
        chain.push(work);
        this.followers++;
        return;
      }
      this.chains.set(work.orderKey, new Denque([work]));
    }
    this.wait(work, waitMs);
  }

  /** Also for work that was taken and cannot start yet; it keeps its place in its chain. */
  wait(work: Work, waitMs: number): void {
    if (waitMs > 0) {
      this.sleeping.set(
        work,
        setTimeout(() => this.wake(work), waitMs),
      );
      return;
    }
    work.sinceMs = Date.now();
    const { trigger } = work.parcel.cause;
    if (trigger === 'test') this.live.unshift(work);
    else if (trigger !== 'replay') (work.wasParked ? this.recalled : this.live).push(work);
    else {
      this.replays.push(work);
      if (work.wasParked) this.recalledReplays++;
    }
    this.onReady();
  }

  take(): Work | undefined {
    this.isRecalledNext = !this.isRecalledNext;
    const [first, second] = this.isRecalledNext ? [this.recalled, this.live] : [this.live, this.recalled];
    return first.shift() ?? second.shift() ?? this.leaving(this.replays.shift());
  }

  wakeAll(): void {
    for (const work of [...this.sleeping.keys()]) this.wake(work);
  }

  /** Lets the next work with its key go. */
  finish(work: Work): void {
    const chain = work.orderKey === undefined ? undefined : this.chains.get(work.orderKey);
    if (chain?.peekFront() !== work) return;
    chain.shift();
    if (chain.isEmpty()) return void this.chains.delete(work.orderKey!);
    this.followers--;
    this.wait(chain.peekFront()!, 0);
  }

  chainOf(orderKey: string): Work[] {
    return this.chains.get(orderKey)?.toArray() ?? [];
  }

  /** Removes the followers of work that was taken, and gives it with them, in order. */
  removeChain(head: Work): Work[] {
    if (head.orderKey === undefined) return [head];
    const chain = this.chainOf(head.orderKey);
    this.chains.delete(head.orderKey);
    this.followers -= chain.length - 1;
    return chain;
  }

  /** Removes the work that would start last, until at most `size` is left. Work with one key comes out in order. */
  shrinkTo(size: number): Work[] {
    const removed: Work[][] = [];
    for (const chain of this.chains.values()) {
      const count = Math.min(chain.length - 1, this.size - size);
      if (count <= 0) continue;
      removed.push(chain.splice(chain.length - count, count)!);
      this.followers -= count;
    }
    while (this.size > size) removed.push(this.removeChain(this.popLast()));
    return removed.reverse().flat();
  }

  /** What was parked goes last, or it would be read back at once. */
  private popLast(): Work {
    if (this.replays.peekBack()?.wasParked === false) return this.replays.pop()!;
    return (this.live.pop() ?? this.leaving(this.replays.pop()) ?? this.recalled.pop())!;
  }

  private leaving(replay: Work | undefined): Work | undefined {
    if (replay?.wasParked) this.recalledReplays--;
    return replay;
  }

  private wake(work: Work): void {
    clearTimeout(this.sleeping.get(work));
    this.sleeping.delete(work);
    this.wait(work, 0);
  }
}
