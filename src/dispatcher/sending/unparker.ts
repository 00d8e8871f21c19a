import type { Gate } from './gate.js';
import type { Holdings } from './holdings.js';
import type { Conclusion } from './recorder.js';
import type { Sending } from './sending.js';
import { Work } from './work.js';

// Rows are read shortly before the first is due, together with those due soon after it.
const [READ_AHEAD_FROM_MS, READ_AHEAD_TO_MS] = [150, 1000];
const STOCK_SECONDS = 0.5;
const MAX_ROWS_PER_READ = 1000;

export interface Appetite {
  mayWork(nowMs: number): boolean;
  /** How much work can be expected to start within `seconds`. */
  appetite(seconds: number, nowMs: number): number;
  conclude(work: Work, conclusion: Conclusion): Promise<void>;
}

interface Reading {
  cutoffOf: (retriesUsed: number) => number;
  limit: number;
}

/** Brings one lane's parked work back: to be sent, as fast as the lane takes it, or to end unsent. */
export class Unparker {
  private isReading = false;

  constructor(
    private readonly lane: Appetite,
    private readonly gate: Gate,
    private readonly holdings: Holdings,
    private readonly sending: Sending,
  ) {}

  readIfDue(nowMs: number): void {
    const { shelf } = this.holdings;
    if (this.isReading || shelf.firstDueMs === Infinity || this.sending.unparked.shareUsed >= 1) return;
    if (!this.lane.mayWork(nowMs) || !shelf.hasDue(this.reading(READ_AHEAD_FROM_MS, nowMs).cutoffOf)) return;
    this.isReading = true;
    shelf.later(async () => {
      const { cutoffOf, limit } = this.reading(READ_AHEAD_TO_MS, Date.now());
      const rows = await shelf.readDue(cutoffOf, this.holdings.rowsInMemory(), limit);
      this.isReading = false;
      if (this.holdings.isClosed) return;
      for (const row of rows) this.unpark(Work.fromRow(row), Date.now());
      if (rows.length > 0) this.readIfDue(Date.now());
    });
  }

  /** Ends the subject's parked work that is no longer eligible, without waiting until it is due. */
  review(subjectKey: string, afterDispatchId = ''): void {
    this.holdings.shelf.later(async () => {
      const rows = await this.sending.parked.ofSubject(this.gate.endpoint.id, subjectKey, afterDispatchId);
      if (this.holdings.isClosed || rows.length === 0) return;
      const { endpoint } = this.gate;
      for (const work of rows.map((row) => Work.fromRow(row))) {
        const { suppressed: reason, consent } = this.sending.eligibility.of(
          work.parcel.event.header,
          endpoint,
          Date.now(),
        );
        if (!reason || !this.holdings.claim(work)) continue;
        void this.lane.conclude(work, { endpoint, outcome: { status: 'suppressed', reason }, consent });
      }
      this.review(subjectKey, rows.at(-1)!.dispatchId);
    });
  }

  /** Work to send if the lane is running low, and otherwise only work that is to end unsent. */
  private reading(aheadMs: number, nowMs: number): Reading {
    const { gate } = this;
    const { stock } = this.holdings.room;
    const wanted = Math.min(gate.isShut ? Infinity : this.lane.appetite(STOCK_SECONDS, nowMs), 2 * MAX_ROWS_PER_READ);
    if (stock * 2 >= wanted)
      return { cutoffOf: (retriesUsed) => gate.endsIfDueByMs(retriesUsed, nowMs), limit: MAX_ROWS_PER_READ };
    const limit = Math.min(wanted - stock, MAX_ROWS_PER_READ);
    if (gate.isShut) return { cutoffOf: () => Number.MAX_SAFE_INTEGER, limit };
    // Events that the receiver cannot digest would fail every probe, and keep the others from it.
    const wantsUntried = gate.isProbing && this.holdings.shelf.mayHaveFirstAttempts;
    return { cutoffOf: (retriesUsed) => (wantsUntried && retriesUsed > 0 ? -Infinity : nowMs + aheadMs), limit };
  }

  private unpark(work: Work, nowMs: number): void {
    if (!this.holdings.claim(work)) return;
    const outcome = this.gate.endingOf(work, nowMs);
    if (outcome) void this.lane.conclude(work, { endpoint: this.gate.endpoint, outcome });
    else this.holdings.place(work, nowMs);
  }
}
