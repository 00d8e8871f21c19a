import type { Dispatch } from '#domain/dispatch.js';
import type { OpenEvent } from '#domain/event.js';
import { timeOf } from '#domain/ids.js';
import { decodeParcel, encodeParcel, type Parcel } from '#domain/records.js';
import type { ParkedRow, Put } from '#store/delivery/parked-row.js';
import type { Budget } from '../flow/budget.js';

/** The dispatches of a parcel share its payload, and open it once. */
export type SharedParcel = Parcel & { opened?: OpenEvent };

/** An unfinished part of a Kafka record. */
export interface Receipt {
  /** It is an event's record and not a queue record, so its partition may be lost while the lane goes on. */
  readonly isProvisional?: boolean;
  finish(): void;
}

/**
 * A dispatch in memory. Its durable copy is an unfinished part of a Kafka record, a parked row, or both; that copy is
 * given up only after whatever replaces it is durable.
 */
export class Work {
  /** Work with one key is sent one at a time, by `position`. */
  orderKey?: string;
  hasRow = false;
  /** It came from a row. Unlike `hasRow`, this never changes. */
  wasParked = false;
  /** When it began to wait for a turn, or took one. */
  sinceMs = 0;

  private receipt?: Receipt;
  private budget?: Budget;

  private constructor(
    public dispatch: Dispatch,
    readonly parcel: SharedParcel,
    /** Its record's offset. */
    readonly position: number,
  ) {}

  static fromLog(parcel: Parcel, offset: number, part: number, receipt: Receipt): Work {
    const work = new Work(parcel.dispatches[part]!, parcel, offset);
    work.receipt = receipt;
    return work;
  }

  static fromRow({
    parcel: bytes,
    position,
    orderKey,
    attemptsMade,
    retriesUsed,
    waitingSinceMs,
    dueAtMs,
  }: ParkedRow): Work {
    const parcel = decodeParcel(bytes);
    const retry = attemptsMade > 0 ? { attemptsMade, retriesUsed, waitingSinceMs, dueAtMs } : undefined;
    const work = new Work({ ...parcel.dispatches[0]!, retry }, parcel, position);
    work.orderKey = orderKey ?? undefined;
    work.hasRow = work.wasParked = true;
    return work;
  }

  get attemptsMade(): number {
    return this.dispatch.retry?.attemptsMade ?? 0;
  }

  get retriesUsed(): number {
    return this.dispatch.retry?.retriesUsed ?? 0;
  }

  get dueAtMs(): number {
    return this.dispatch.retry?.dueAtMs ?? timeOf(this.dispatch.id);
  }

  /** A first attempt never waits, whatever the clock that made its id said. */
  waitMs(releasedAtMs: number, nowMs: number): number {
    const { retry } = this.dispatch;
    return retry && retry.waitingSinceMs > releasedAtMs ? retry.dueAtMs - nowMs : 0;
  }

  alone(): Parcel {
    const { cause, settingsRevision, event } = this.parcel;
    return { dispatches: [this.dispatch], cause, settingsRevision, event };
  }

  toRow(releasedAtMs: number, nowMs: number): Put {
    return {
      dispatchId: this.dispatch.id,
      attemptsMade: this.attemptsMade,
      retriesUsed: this.retriesUsed,
      waitingSinceMs: this.dispatch.retry?.waitingSinceMs ?? 0,
      dueAtMs: Math.min(this.dueAtMs, nowMs + Math.max(0, this.waitMs(releasedAtMs, nowMs))),
      position: this.position,
      orderKey: this.orderKey ?? null,
      subjectKey: this.parcel.event.header.subjectKey ?? null,
      encodeParcel: () => encodeParcel(this.alone()),
    };
  }

  finishInLog(): void {
    this.receipt?.finish();
    this.receipt = undefined;
  }

  /** Carries on for a later copy of itself too, and keeps the surest of their durable copies. */
  absorb(copy: Work): void {
    if (!copy.hasRow && !this.receipt?.isProvisional) return copy.finishInLog();
    this.finishInLog();
    this.hasRow ||= copy.hasRow;
    this.receipt = copy.receipt;
  }

  /** Counts it against `budget` in place of the one before, or against none. */
  chargeTo(budget: Budget | undefined): void {
    const bytes = Math.ceil(this.parcel.event.sealedData.length / this.parcel.dispatches.length);
    this.budget?.giveBack(bytes);
    this.budget = budget;
    budget?.take(bytes);
  }
}
