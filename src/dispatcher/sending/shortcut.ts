import { Injectable } from '@nestjs/common';
import type { Parcel } from '#domain/records.js';
import type { OwnedPartition } from '#log/owned-partition.js';
import { rest } from '#runtime/loops.js';
import { EndpointCache } from '#store/settings/endpoint-cache.js';
import type { Lane } from './lane.js';
import { Sending } from './sending.js';
import type { Shard } from './shard.js';
import { Shards } from './shards.js';
import { type Receipt, Work } from './work.js';

/** The part of an event's record that stands for its dispatch. Part 0 stands for its routing. */
const DISPATCH_PART = 1;
const ROOM_UNTIL_SHARE = 0.5;
const RETURN_PATIENCE_MS = 3000;

/** An event with one dispatch, whose lane is in this thread. */
export interface Passage {
  offset: number;
  parcel: Parcel;
  shard: Shard;
}

class Ticket implements Receipt {
  readonly isProvisional = true;
  readonly work;

  constructor(
    readonly origin: OwnedPartition,
    readonly passage: Passage,
    private readonly outstanding: Set<Ticket>,
  ) {
    this.work = Work.fromLog(passage.parcel, passage.offset, 0, this);
    origin.progress.holdPart(passage.offset, DISPATCH_PART);
    outstanding.add(this);
  }

  finish(): void {
    this.origin.progress.finish(this.passage.offset, DISPATCH_PART);
    this.outstanding.delete(this);
  }
}

/**
 * Takes an event's only dispatch from the router straight to its lane, when one thread has both. The event's own
 * record stays unfinished in place of a queue record, which saves a flush, a fetch and a copy of the payload.
 */
@Injectable()
export class Shortcut {
  private readonly outstanding = new Set<Ticket>();
  private readonly leaving = new WeakSet<OwnedPartition>();
  private readonly returning = new Set<Promise<void>>();

  constructor(
    private readonly sending: Sending,
    private readonly shards: Shards,
    private readonly endpoints: EndpointCache,
  ) {
    shards.on('abandoned', (shard) => this.returnToQueue(shard));
  }

  /**
   * One dispatch, since a crash repeats the whole event. Unordered, since order is that of the queue's offsets. With no
   * rate limit, since a handover of the event's partition waits for it.
   */
  suits(parcels: Parcel[]): boolean {
    const dispatches = parcels.length === 1 ? parcels[0]!.dispatches : [];
    if (dispatches.length !== 1) return false;
    const { ordered, rateLimit } = this.endpoints.get(dispatches[0]!.endpointId)!.settings;
    return !ordered && !rateLimit;
  }

  /** The shard that would take it in this turn, if any. */
  shardFor(origin: OwnedPartition, parcel: Parcel): Shard | undefined {
    if (this.leaving.has(origin) || origin.signal.aborted || !this.suits([parcel])) return undefined;
    const shard = this.shards.of(parcel.dispatches[0]!.endpointId);
    return shard?.phase === 'serving' && this.sending.queued.shareUsed < ROOM_UNTIL_SHARE ? shard : undefined;
  }

  admit(origin: OwnedPartition, passages: Passage[]): void {
    const nowMs = Date.now();
    const touched = new Set<Lane>();
    for (const passage of passages) {
      const lane = passage.shard.laneOf(this.endpoints.get(passage.parcel.dispatches[0]!.endpointId)!);
      lane.admit(new Ticket(origin, passage, this.outstanding).work, nowMs);
      touched.add(lane);
    }
    for (const lane of touched) lane.tend(nowMs);
  }

  /** Whatever stayed unfinished would be routed again by the next owner, and sent by both. */
  async drain(origin: OwnedPartition): Promise<void> {
    this.leaving.add(origin);
    while (!origin.signal.aborted && [...this.outstanding].some((ticket) => ticket.origin === origin)) await rest(50);
    await Promise.race([Promise.all(this.returning), rest(RETURN_PATIENCE_MS)]);
  }

  /** The shard's next owner reads only the queue. If the event's partition has gone too, its next owner routes it. */
  private returnToQueue(shard: Shard): void {
    const tickets = [...this.outstanding].filter(({ passage }) => passage.shard === shard);
    for (const ticket of tickets) this.outstanding.delete(ticket);
    const returned = Promise.all(
      tickets.map(async (ticket) => {
        if (!(await ticket.origin.confirm())) return;
        await this.sending.outbox.enqueue(ticket.work.alone());
        ticket.finish();
      }),
    ).then(() => void this.returning.delete(returned));
    this.returning.add(returned);
  }
}
