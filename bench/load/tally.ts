import { createHistogram, type RecordableHistogram } from 'node:perf_hooks';

const PAGE_EVENTS = 4096;

/** About 11 bytes an event and one a delivery, outside the garbage collector's sight. */
class Page {
  readonly sentAtMs = new Float64Array(PAGE_EVENTS);
  readonly isAccepted = new Uint8Array(PAGE_EVENTS);
  readonly arrivals = new Uint16Array(PAGE_EVENTS);
  readonly hasArrived;

  constructor(fanout: number) {
    this.hasArrived = new Uint8Array(PAGE_EVENTS * fanout);
  }
}

export class Latencies {
  private readonly microseconds: RecordableHistogram = createHistogram();

  add(ms: number): void {
    this.microseconds.record(Math.max(1, Math.round(ms * 1000)));
  }

  percentileMs(percent: number): number | undefined {
    return this.microseconds.count > 0 ? this.microseconds.percentile(percent) / 1000 : undefined;
  }

  reset(): void {
    this.microseconds.reset();
  }
}

/** What was published, and what of it reached each of `fanout` endpoints. Events are numbered from 0. */
export class Tally {
  sent = 0;
  refused = 0;
  delivered = 0;
  duplicated = 0;
  /** Deliveries of accepted events that have yet to arrive. A refused event may arrive, but is not owed. */
  owed = 0;
  lastArrivalAtMs = 0;
  readonly untilAnswer = new Latencies();
  readonly untilArrival = new Latencies();
  private unanswered = 0;
  private readonly pages: Page[] = [];

  constructor(readonly fanout: number) {}

  /** Deliveries that are owed, or will be once their events are accepted. */
  get underWay(): number {
    return this.owed + this.unanswered * this.fanout;
  }

  /** Gives the event's serial number. */
  sending(): number {
    if (this.sent % PAGE_EVENTS === 0) this.pages.push(new Page(this.fanout));
    this.pageOf(this.sent).sentAtMs[this.sent % PAGE_EVENTS] = performance.now();
    this.unanswered++;
    return this.sent++;
  }

  answered(serial: number, isAccepted: boolean): void {
    const page = this.pageOf(serial);
    const at = serial % PAGE_EVENTS;
    this.unanswered--;
    if (!isAccepted) return void this.refused++;
    page.isAccepted[at] = 1;
    this.owed += this.fanout - page.arrivals[at]!;
    this.untilAnswer.add(performance.now() - page.sentAtMs[at]!);
  }

  /** `slot` says which of the event's endpoints it reached. */
  arrived(serial: number, slot: number): void {
    const page = this.pageOf(serial);
    const at = serial % PAGE_EVENTS;
    if (page.hasArrived[at * this.fanout + slot]) return void this.duplicated++;
    page.hasArrived[at * this.fanout + slot] = 1;
    page.arrivals[at]!++;
    this.owed -= page.isAccepted[at]!;
    this.delivered++;
    this.lastArrivalAtMs = performance.now();
    this.untilArrival.add(this.lastArrivalAtMs - page.sentAtMs[at]!);
  }

  /** Call just before a resend or a replay of a delivered event: it is then owed once more, and timed from now. */
  expectAgain(serial: number): void {
    const page = this.pageOf(serial);
    const at = serial % PAGE_EVENTS;
    this.owed += page.isAccepted[at]! * page.arrivals[at]!;
    page.arrivals[at] = 0;
    page.hasArrived.fill(0, at * this.fanout, (at + 1) * this.fanout);
    page.sentAtMs[at] = performance.now();
  }

  private pageOf(serial: number): Page {
    return this.pages[Math.floor(serial / PAGE_EVENTS)]!;
  }
}
