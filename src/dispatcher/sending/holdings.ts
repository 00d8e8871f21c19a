import type { Outcome } from '#domain/dispatch.js';
import type { OwnedPartition } from '#log/owned-partition.js';
import { RETRY_DELAYS_MS, type RetryTopic } from '#log/topics.js';
import type { RecentMap } from '../flow/recent-map.js';
import type { Gate } from './gate.js';
import type { Sending } from './sending.js';
import { Shelf } from './shelf.js';
import { WaitingRoom } from './waiting-room.js';
import type { Work } from './work.js';

// A wait up to the first limit is slept in memory, and up to the second too while memory is plentiful. Otherwise it
// hops through the shortest retry topic, where a release finds it within a second. A longer one is parked.
const MAX_SLEEP_MS = 1200;
const MAX_HOPPING_MS = 6500;
const PLENTY_UNTIL_SHARE = 0.25;
const FINAL = 1_000_000;

/** What the lanes of one queue partition share. */
export interface Tenancy {
  partition: OwnedPartition;
  /** How many attempts of each recent dispatch have been concluded. */
  concluded: RecentMap<number>;
  /** Conclusions and moves that are not durable yet. */
  unsettled: number;
  ownedSinceMs: number;
  /** While the partition is being handed over, only prompt lanes go on; in the end, none. */
  phase: 'serving' | 'leaving' | 'closed';
}

/**
 * Where one endpoint's unfinished work is: in memory, in a retry topic or parked. It moves work between them without
 * losing any, merges the copies that a crash leaves, and keeps ordered work in order. For that, the parked rows of an
 * order key are always its oldest work, and so is its work in memory.
 */
export class Holdings {
  readonly room: WaitingRoom;
  readonly shelf: Shelf;

  private readonly inMemory = new Map<string, Work>();
  /** Ordered work that must not start until it is known whether its key has parked rows. */
  private readonly unsorted: Work[] = [];

  constructor(
    private readonly gate: Gate,
    private readonly tenancy: Tenancy,
    private readonly sending: Sending,
    onReady: () => void,
  ) {
    this.room = new WaitingRoom(onReady);
    this.shelf = new Shelf(gate.endpoint.id, sending.parked, () => tenancy.partition.confirm());
  }

  get isClosed(): boolean {
    return this.tenancy.phase === 'closed';
  }

  get isEmpty(): boolean {
    return this.inMemory.size === 0 && !this.shelf.isBusy;
  }

  /** The parked rows that are in memory already. */
  rowsInMemory(): string[] {
    return [...this.inMemory.values()].flatMap((work) => (work.hasRow ? work.dispatch.id : []));
  }

  /** Takes work into memory, unless it is a copy of work that is there or has been concluded. */
  claim(work: Work): boolean {
    const { id } = work.dispatch;
    const concluded = this.tenancy.concluded.get(id) ?? 0;
    const twin = this.inMemory.get(id);
    if (twin) twin.absorb(work);
    else if (concluded > work.attemptsMade) this.discard(work, concluded);
    else {
      this.inMemory.set(id, work);
      work.chargeTo(work.hasRow ? this.sending.unparked : this.sending.queued);
      return true;
    }
    return false;
  }

  /** For claimed work. */
  place(work: Work, nowMs: number): void {
    if (work.orderKey !== undefined && !work.hasRow && (this.shelf.mayHaveOrdered || this.unsorted.length > 0)) {
      if (this.unsorted.push(work) === 1) this.shelf.later(() => this.sort());
      return;
    }
    const waitMs = this.waitMs(work, nowMs);
    if (!this.maySleep(waitMs) && !work.hasRow) this.defer(work, waitMs);
    else if (this.wouldOvertake(work)) this.evict([work]);
    else this.room.add(work, waitMs);
  }

  waitMs(work: Work, nowMs: number): number {
    return this.gate.isShut ? 0 : work.waitMs(this.gate.releasedAtMs, nowMs);
  }

  /** Called once the facts of `outcome` are durable. */
  conclude(work: Work, outcome: Outcome): void {
    const { concluded } = this.tenancy;
    if (outcome.status !== 'retry_wait') {
      concluded.set(work.dispatch.id, FINAL);
      this.inMemory.delete(work.dispatch.id);
      this.room.finish(work);
      return this.discard(work, FINAL);
    }
    concluded.set(work.dispatch.id, outcome.retry.attemptsMade);
    work.dispatch = { ...work.dispatch, retry: outcome.retry };
    if (work.orderKey === undefined && !work.hasRow) return this.defer(work, this.waitMs(work, Date.now()));
    const followers = this.room.removeChain(work).slice(1);
    this.park(work);
    this.evict(followers);
  }

  /** Takes work that has left the waiting room out of memory, to come back when the lane has room for it. */
  evict(works: Work[]): void {
    for (const orderKey of new Set(works.flatMap((work) => work.orderKey ?? []))) this.giveRowsToChain(orderKey);
    for (const work of works) {
      if (work.hasRow) {
        this.inMemory.delete(work.dispatch.id);
        work.chargeTo(undefined);
        this.shelf.note({ retriesUsed: work.retriesUsed, dueAtMs: Math.min(work.dueAtMs, Date.now()) });
      } else if (work.orderKey !== undefined || this.sending.settings.isReachable) this.park(work);
      else this.delay(work, this.gate.limit(Date.now()) === 0 ? 'retry.30s' : 'retry.5s');
    }
  }

  /** When the partition has gone. */
  abandon(): void {
    this.room.wakeAll();
    for (const work of this.inMemory.values()) work.chargeTo(undefined);
  }

  private maySleep(waitMs: number): boolean {
    return waitMs <= (this.sending.queued.shareUsed < PLENTY_UNTIL_SHARE ? MAX_HOPPING_MS : MAX_SLEEP_MS);
  }

  /** A replay goes oldest first, so once some of it is parked the rest follows. So do a breaker's probes. */
  private wouldOvertake({ parcel, dispatch, hasRow }: Work): boolean {
    const { trigger } = parcel.cause;
    const keepsItsPlace = trigger === 'replay' || (trigger === 'publish' && this.gate.isProbing);
    return keepsItsPlace && !dispatch.retry && !hasRow && this.shelf.mayHaveFirstAttempts;
  }

  private defer(work: Work, waitMs: number): void {
    const { settings, outbox } = this.sending;
    if (settings.isReachable && (waitMs > MAX_HOPPING_MS || this.gate.limit(Date.now()) === 0)) this.park(work);
    else if (this.maySleep(waitMs)) this.move(work, outbox.enqueue(work.alone()));
    else if (waitMs <= MAX_HOPPING_MS) this.delay(work, 'retry.1s');
    else this.delay(work, waitMs > RETRY_DELAYS_MS['retry.30s'] + MAX_SLEEP_MS ? 'retry.30s' : 'retry.5s');
  }

  private delay(work: Work, topic: RetryTopic): void {
    this.move(work, this.sending.outbox.delay(topic, work.alone()));
  }

  private park(work: Work): void {
    this.move(work, this.putRow(work));
  }

  private putRow(work: Work): Promise<boolean> {
    return this.shelf.put(work.toRow(this.gate.releasedAtMs, Date.now()));
  }

  /** It leaves `inMemory` before it is written, or its own next copy could be merged into it and lost with it. */
  private move(work: Work, written: Promise<unknown>): void {
    this.inMemory.delete(work.dispatch.id);
    void this.settle(work, written).then(() => work.chargeTo(undefined));
  }

  private async settle(work: Work, written: Promise<unknown>): Promise<void> {
    this.tenancy.unsettled++;
    if ((await written) !== false) work.finishInLog();
    this.tenancy.unsettled--;
  }

  private discard(work: Work, unlessAttemptsMade: number): void {
    work.chargeTo(undefined);
    if (!work.hasRow) return work.finishInLog();
    void this.settle(
      work,
      this.shelf.remove({ dispatchId: work.dispatch.id, orderKey: work.orderKey ?? null, unlessAttemptsMade }),
    );
  }

  /** Before younger work of a key is parked: after a crash, rows are sent before the queue is read again. */
  private giveRowsToChain(orderKey: string): void {
    for (const work of this.room.chainOf(orderKey)) {
      if (work.hasRow) continue;
      work.hasRow = true;
      void this.settle(work, this.putRow(work));
    }
  }

  private async sort(): Promise<void> {
    const count = this.unsorted.length;
    const parkedKeys = await this.shelf.parkedAmong([...new Set(this.unsorted.map((work) => work.orderKey!))]);
    const sorted = this.unsorted.splice(0, count);
    if (this.unsorted.length > 0) this.shelf.later(() => this.sort());
    for (const work of sorted) if (!parkedKeys.has(work.orderKey!)) this.room.add(work, 0);
    this.evict(sorted.filter((work) => parkedKeys.has(work.orderKey!)));
  }
}
