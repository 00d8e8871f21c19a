import type { Endpoint, WaitingOn } from '#domain/endpoint.js';
import { decideOutcome } from '#domain/outcome.js';
import { RateMeter } from '../flow/rate-meter.js';
import type { TurnTaker } from '../flow/turns.js';
import { Gate, type Health } from './gate.js';
import { Holdings, type Tenancy } from './holdings.js';
import type { Conclusion } from './recorder.js';
import type { Sending } from './sending.js';
import { type Appetite, Unparker } from './unparker.js';
import type { Work } from './work.js';

/** A lane keeps in memory what it will start within this time, and parks the rest. */
const KEEP_SECONDS = { atEase: 8, shortOfMemory: 3 };
/** How long a lane has to show its pace before anything is parked, unless memory is short. */
const GRACE_MS = 500;
const SHORT_OF_MEMORY = 0.5;
const PROMPT_MS = 500;

/** One endpoint's sending. The queue gives an endpoint one owner, so its limits are local state and hold cluster-wide. */
export class Lane implements TurnTaker, Appetite {
  readonly merchantId: string;
  isInLine = false;

  private readonly gate: Gate;
  private readonly holdings: Holdings;
  private readonly unparker: Unparker;
  private readonly inFlight = new Set<Work>();
  private readonly finished = new RateMeter();
  private lastDurationMs = 0;
  private lastActiveMs = 0;
  private pacer?: NodeJS.Timeout;

  constructor(
    endpoint: Endpoint,
    private readonly tenancy: Tenancy,
    private readonly sending: Sending,
    health?: Health,
  ) {
    this.merchantId = endpoint.merchantId;
    this.gate = new Gate(endpoint, sending, tenancy.ownedSinceMs, () => this.release(), health);
    this.holdings = new Holdings(this.gate, tenancy, sending, () => this.askForTurn());
    this.unparker = new Unparker(this, this.gate, this.holdings, sending);
  }

  get isSending(): boolean {
    return this.inFlight.size > 0;
  }

  isSlow(nowMs: number): boolean {
    const [oldest] = this.inFlight;
    return this.lastDurationMs > PROMPT_MS || (oldest !== undefined && nowMs - oldest.sinceMs > PROMPT_MS);
  }

  /** Says whether the lane could be dropped, and made anew later, with no effect. */
  isSpent(nowMs: number): boolean {
    const { holdings } = this;
    return (
      nowMs - this.lastActiveMs > 2000 &&
      holdings.isEmpty &&
      holdings.shelf.firstDueMs === Infinity &&
      this.gate.isNeutral(nowMs)
    );
  }

  health(nowMs: number): Health {
    const health = this.gate.health(nowMs);
    return { ...health, waitingOn: health.waitingOn ?? this.ownLimit(nowMs) };
  }

  /** For an endpoint that an earlier owner left parked rows for. */
  inheritRows(): void {
    this.holdings.shelf.assumeAnything();
    if (this.gate.releasedAtMs > 0) this.release();
  }

  admit(work: Work, nowMs: number): void {
    const { cause, event } = work.parcel;
    if (this.gate.endpoint.settings.ordered && cause.trigger === 'publish' && !work.dispatch.retry)
      work.orderKey = event.header.resourceId;
    if ((cause.trigger === 'test' || cause.trigger === 'resend') && !work.dispatch.retry) this.gate.probeNow();
    this.lastActiveMs = nowMs;
    if (this.holdings.claim(work)) this.holdings.place(work, nowMs);
  }

  update(endpoint: Endpoint): void {
    this.gate.update(endpoint, Date.now());
    clearTimeout(this.pacer);
    this.pacer = undefined;
    if (this.gate.isShut) this.holdings.room.wakeAll();
    this.askForTurn();
  }

  review(subjectKey: string): void {
    this.unparker.review(subjectKey);
  }

  /** Called often: parks what will not start soon, and reads back what will. */
  tend(nowMs: number): void {
    if (this.holdings.isClosed) return;
    this.gate.tend(nowMs);
    const { room } = this.holdings;
    if (room.size > 0 && !this.gate.isShut) {
      const isHeld = this.gate.limit(nowMs) === 0;
      const isShort = this.sending.queued.shareUsed > SHORT_OF_MEMORY;
      const mustDecide = isHeld || isShort || nowMs - room.oldestSinceMs > GRACE_MS;
      const keep = this.appetite(isShort ? KEEP_SECONDS.shortOfMemory : KEEP_SECONDS.atEase, nowMs);
      if (mustDecide && room.size > keep) this.holdings.evict(room.shrinkTo(keep));
    }
    this.askForTurn();
    this.unparker.readIfDue(nowMs);
  }

  abandon(): void {
    this.holdings.abandon();
  }

  takeTurn(): boolean {
    const { gate, holdings } = this;
    const nowMs = Date.now();
    if (!holdings.room.hasReady || !this.mayWork(nowMs) || (!gate.isShut && !this.mayRequest(nowMs))) return false;

    const work = holdings.room.take()!;
    const { header } = work.parcel.event;
    const waitMs = holdings.waitMs(work, nowMs);
    if (waitMs > 0) holdings.room.wait(work, waitMs);
    else if (header.subjectKey !== undefined && !this.sending.settings.isFresh) this.awaitFreshSettings(work);
    else void this.send(work, nowMs);
    return true;
  }

  private askForTurn(): void {
    if (this.holdings.room.hasReady && !this.pacer) this.sending.turns.ask(this);
  }

  mayWork(nowMs: number): boolean {
    const { phase, partition } = this.tenancy;
    return (phase === 'serving' || (phase === 'leaving' && !this.isSlow(nowMs))) && partition.isSafe();
  }

  private mayRequest(nowMs: number): boolean {
    if (this.freeSlots(nowMs) === 0) return false;
    const waitMs = this.gate.nextStartMs - nowMs;
    if (waitMs <= 0) return true;
    this.pacer ??= setTimeout(
      () => {
        this.pacer = undefined;
        this.askForTurn();
      },
      Math.min(waitMs, 60_000),
    );
    return false;
  }

  private freeSlots(nowMs: number): number {
    const { attempts } = this.sending;
    const free = Math.max(0, this.gate.limit(nowMs) - this.inFlight.size);
    if (attempts.hasRoom(false)) return free;
    if (!attempts.hasRoom(true)) return 0;
    return this.finished.perSecond(nowMs) > 0 && !this.isSlow(nowMs) ? free : Math.min(free, Number(!this.isSending));
  }

  appetite(seconds: number, nowMs: number): number {
    if (this.gate.limit(nowMs) === 0) return 0;
    const atOnce = Math.min(this.freeSlots(nowMs), Math.ceil(this.gate.endpoint.settings.rateLimit ?? Infinity));
    return atOnce + Math.floor(this.finished.perSecond(nowMs) * seconds);
  }

  private ownLimit(nowMs: number): WaitingOn | null {
    const { room, shelf } = this.holdings;
    const { rateLimit, ordered } = this.gate.endpoint.settings;
    const hasBacklog = shelf.firstDueMs <= nowMs || (room.hasReady && nowMs - room.oldestSinceMs > GRACE_MS);
    if (rateLimit && hasBacklog) return 'rate_limit';
    return ordered && shelf.mayHaveOrdered && shelf.firstDueMs < Infinity ? 'order' : null;
  }

  /** A revocation may have been answered that this process has not seen. */
  private awaitFreshSettings(work: Work): void {
    const { isReachable } = this.sending.settings;
    if (isReachable || work.orderKey !== undefined) this.holdings.room.wait(work, isReachable ? 50 : 500);
    else this.holdings.evict([work]);
  }

  private async send(work: Work, nowMs: number): Promise<void> {
    const { gate, sending } = this;
    const { endpoint } = gate;
    const { header } = work.parcel.event;
    const { suppressed: reason, consent } = sending.eligibility.of(header, endpoint, nowMs);
    if (reason) {
      this.finished.count(nowMs);
      return this.conclude(work, { endpoint, outcome: { status: 'suppressed', reason }, consent });
    }

    gate.platformId = header.platformId;
    gate.started(nowMs);
    work.sinceMs = nowMs;
    work.chargeTo(undefined);
    this.inFlight.add(work);
    const { verdict, attempt } = await sending.attempts.make(work, endpoint, nowMs);
    this.inFlight.delete(work);
    const endedAtMs = (this.lastActiveMs = Date.now());
    this.lastDurationMs = endedAtMs - nowMs;
    this.finished.count(endedAtMs);

    // A process that was frozen sees its requests time out, whatever became of them: only the owner judges a failure.
    if (verdict.kind !== 'delivered' && !this.tenancy.partition.isSafe() && !(await this.tenancy.partition.confirm()))
      return;
    if (attempt) gate.observe(work, endpoint, verdict, attempt, endedAtMs);
    const schedule = header.testEndpointId === undefined ? gate.endpoint.settings.retrySchedule : [];
    const outcome = decideOutcome(work.dispatch, verdict, schedule, endedAtMs);
    this.askForTurn();
    this.unparker.readIfDue(endedAtMs);
    return this.conclude(work, { endpoint, outcome, attempt, consent });
  }

  async conclude(work: Work, conclusion: Conclusion): Promise<void> {
    const { holdings, tenancy } = this;
    const { status } = conclusion.outcome;
    // The next of its chain need not wait for the facts: a crash before them repeats both, in the same order.
    if (status === 'delivered' || status === 'suppressed') holdings.room.finish(work);
    tenancy.unsettled++;
    await this.sending.recorder.record(work, conclusion);
    if (tenancy.partition.signal.aborted) work.chargeTo(undefined);
    else holdings.conclude(work, conclusion.outcome);
    tenancy.unsettled--;
  }

  private release(): void {
    const { room, shelf } = this.holdings;
    room.wakeAll();
    shelf.later(() => shelf.release(this.gate.releasedAtMs));
  }
}
