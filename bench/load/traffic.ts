import { setTimeout as sleep } from 'node:timers/promises';
import type { Merchant } from '../stack/api.js';
import type { Behaviour } from './behaviours.js';
import type { Inlet } from './inlets.js';
import { serialIn } from './payloads.js';
import type { Route } from './receiver.js';
import { Tally } from './tally.js';

const MAX_UNDER_WAY = 20_000;
const MAX_BYTES_UNDER_WAY = 512 * 1024 * 1024;
const MAX_UNANSWERED_CALLS = 10_000;
const STALL_MS = 30_000;

export interface Arrival {
  request: string;
  merchant: Merchant;
}

export interface TrafficParts {
  merchants: Merchant[];
  /** How many endpoints get each event. */
  fanout: number;
  eventBytes: number;
  eventOf: (serial: number) => string;
  inlet: Inlet;
  behaviour: Behaviour;
  /** Ends every loop, with its reason thrown. */
  signal: AbortSignal;
}

/** A stream of events, published by merchants in turn and counted where they arrive. */
export class Traffic {
  readonly tally;
  readonly merchants;
  readonly endpoints: { id: string; merchant: Merchant }[] = [];
  /** These two may be changed between loads. */
  inlet;
  behaviour;
  lastArrival?: Arrival;
  private calls = 0;

  constructor(private readonly parts: TrafficParts) {
    this.tally = new Tally(parts.fanout);
    this.merchants = parts.merchants;
    this.inlet = parts.inlet;
    this.behaviour = parts.behaviour;
  }

  routeFor(merchant: Merchant, slot: number): Route {
    return (request, socket) => {
      const serial = serialIn(request);
      // A request that carries no event of this stream is failed, and so shows as a loss.
      if (!(serial < this.tally.sent)) return void socket.destroy();
      if (!this.behaviour(socket, serial, request)) return;
      this.tally.arrived(serial, slot);
      this.lastArrival = { request, merchant };
    };
  }

  /** Publishes as fast as deliveries keep up, for a time or until a number of events is accepted. */
  async flood({ seconds = Infinity, events = Infinity }): Promise<void> {
    const { tally, inlet } = this;
    const endAtMs = performance.now() + seconds * 1000;
    const target = tally.sent - tally.refused + events;
    const maxUnderWay = Math.min(MAX_UNDER_WAY, MAX_BYTES_UNDER_WAY / this.parts.eventBytes);
    const eventsPerCall = Math.ceil(Math.min(inlet.eventsPerCall(this.parts.eventBytes), maxUnderWay / tally.fanout));
    const isStalled = this.stallWatch();
    let roomMade: Promise<unknown> | undefined;
    const publishInTurn = async () => {
      for (let left; (left = target - tally.sent + tally.refused) > 0 && performance.now() < endAtMs;) {
        if (isStalled()) return;
        if (tally.underWay >= maxUnderWay) await (roomMade ??= sleep(5).then(() => (roomMade = undefined)));
        else if (!(await this.publish(Math.min(eventsPerCall, left)))) await sleep(20);
      }
    };
    await Promise.all(Array.from({ length: inlet.concurrency }, publishInTurn));
  }

  /** Publishes `perSecond` events a second whatever becomes of them, for a time or until `until` settles. */
  async pace(perSecond: number, until: number | Promise<unknown>): Promise<void> {
    const startAtMs = performance.now();
    const eventsPerCall = Math.ceil(Math.min(this.inlet.eventsPerCall(this.parts.eventBytes), perSecond / 50));
    const unanswered = new Set<Promise<unknown>>();
    let total = typeof until === 'number' ? Math.round(perSecond * until) : Infinity;
    if (typeof until !== 'number') void Promise.allSettled([until]).then(() => (total = 0));
    // A call that throws stays in the set, and so throws again at the end.
    for (let count = 0; count < total; count += eventsPerCall) {
      this.parts.signal.throwIfAborted();
      if (unanswered.size > MAX_UNANSWERED_CALLS) throw new Error(`Malote cannot accept ${perSecond} events a second`);
      const call: Promise<unknown> = this.publish(Math.min(eventsPerCall, total - count));
      unanswered.add(call);
      call.then(() => unanswered.delete(call)).catch(() => (total = 0));
      const waitMs = startAtMs + ((count + eventsPerCall) * 1000) / perSecond - performance.now();
      if (waitMs > 0) await sleep(waitMs);
    }
    await Promise.all([...unanswered, until]);
  }

  /** Waits until nothing is owed, or nothing has arrived for half a minute. */
  async drain(): Promise<void> {
    const isStalled = this.stallWatch();
    while (this.tally.owed > 0 && !isStalled()) await sleep(10);
  }

  private stallWatch(): () => boolean {
    const startAtMs = performance.now();
    return () => {
      this.parts.signal.throwIfAborted();
      return performance.now() - Math.max(startAtMs, this.tally.lastArrivalAtMs) > STALL_MS;
    };
  }

  private async publish(count: number): Promise<boolean> {
    const { tally, merchants } = this;
    const first = tally.sent;
    const events: string[] = [];
    while (events.length < count) events.push(this.parts.eventOf(tally.sending()));
    const isAccepted = await this.inlet.send(merchants[this.calls++ % merchants.length]!, events, first);
    for (let n = 0; n < count; n++) tally.answered(first + n, isAccepted);
    return isAccepted;
  }
}
