import type { Attempt, Outcome, Verdict } from '#domain/dispatch.js';
import { endpointObjection } from '#domain/eligibility.js';
import type { DisabledReason, Endpoint, WaitingOn } from '#domain/endpoint.js';
import { remainingScheduleMs, retryAfterMsOf } from '#domain/outcome.js';
import type { EndpointHealthRow } from '#store/delivery/endpoint-health.entity.js';
import { Breaker } from '../flow/breaker.js';
import { Pace } from '../flow/pace.js';
import type { Sending } from './sending.js';
import type { Work } from './work.js';

// Work is parked rather than kept in memory through a throttle longer than this.
const SHORT_HOLD_MS = 1000;

export type Health = Omit<EndpointHealthRow, 'endpointId' | 'updatedAt'>;

const dateOf = (ms: number | undefined): Date | null => (ms ? new Date(ms) : null);

/** Whether an endpoint may be sent to now: its settings, its breaker and its pace, and what each answer does to them. */
export class Gate {
  /** Retries that began to wait before this time are due. */
  releasedAtMs: number;
  platformId?: string;

  private readonly breaker: Breaker;
  private readonly pace: Pace;

  constructor(
    public endpoint: Endpoint,
    private readonly sending: Sending,
    ownedSinceMs: number,
    private readonly onRelease: () => void,
    health?: Health,
  ) {
    const cause = health?.waitingOn === 'credentials' ? 'credentials' : 'breaker';
    this.breaker = new Breaker({
      failingSinceMs: health?.failingSince?.getTime(),
      open: health?.breakerOpenedAt ? { cause, sinceMs: health.breakerOpenedAt.getTime() } : undefined,
    });
    this.pace = new Pace(ownedSinceMs, health?.throttledUntil?.getTime());
    this.releasedAtMs = endpoint.retriesReleasedAtMs;
  }

  /** Disabled or deleted: its work is not sent but suppressed, and nothing holds that back. */
  get isShut(): boolean {
    return endpointObjection(this.endpoint) !== undefined;
  }

  get isProbing(): boolean {
    return this.breaker.open !== undefined;
  }

  get nextStartMs(): number {
    return this.pace.nextStartMs(this.endpoint.settings.rateLimit);
  }

  /** How many requests may be in flight. */
  limit(nowMs: number): number {
    const { paused, maxConcurrency } = this.endpoint.settings;
    if (paused || this.pace.throttledUntilMs > nowMs + SHORT_HOLD_MS) return 0;
    return Math.min(maxConcurrency, this.pace.concurrency, this.breaker.limit(nowMs));
  }

  waitingOn(nowMs: number): WaitingOn | null {
    if (this.isShut) return null;
    if (this.breaker.open) return this.breaker.open.cause;
    if (this.endpoint.settings.paused) return 'paused';
    return this.pace.throttledUntilMs > nowMs ? 'rate_limit' : null;
  }

  health(nowMs: number): Health {
    return {
      waitingOn: this.waitingOn(nowMs),
      failingSince: dateOf(this.breaker.failingSinceMs),
      breakerOpenedAt: dateOf(this.breaker.open?.sinceMs),
      throttledUntil: this.pace.throttledUntilMs > nowMs ? dateOf(this.pace.throttledUntilMs) : null,
    };
  }

  /** Says whether the endpoint's state could be forgotten with no effect. */
  isNeutral(nowMs: number): boolean {
    return !this.breaker.open && this.breaker.failingSinceMs === undefined && this.nextStartMs <= nowMs;
  }

  update(endpoint: Endpoint, nowMs: number): void {
    const wasStopped = this.isShut || this.endpoint.settings.paused;
    const hasMoved = endpoint.settings.endpoint !== this.endpoint.settings.endpoint;
    this.endpoint = endpoint;
    this.breaker.probeNow();
    if (wasStopped || hasMoved) this.breaker.restartClock(nowMs);
    const isReleased = endpoint.retriesReleasedAtMs > this.releasedAtMs;
    if (isReleased || hasMoved) this.pace.throttledUntilMs = 0;
    if (isReleased) this.release(endpoint.retriesReleasedAtMs);
  }

  /** Somebody has asked for this endpoint by hand, and may have just repaired it. */
  probeNow(): void {
    this.breaker.probeNow();
  }

  started(nowMs: number): void {
    this.pace.started(this.endpoint.settings.rateLimit, nowMs);
  }

  /** `asked` is the endpoint as it was when the request began. */
  observe(work: Work, asked: Endpoint, verdict: Verdict, { startedAtMs }: Attempt, nowMs: number): void {
    const { alerts, config } = this.sending;
    if (verdict.kind === 'throttled') this.pace.throttled(retryAfterMsOf(verdict), startedAtMs, nowMs);
    else if (verdict.kind === 'credentials') {
      if (asked.version === this.endpoint.version && this.breaker.rejected(nowMs))
        alerts.failing(this, 'credentials', nowMs);
    } else if (verdict.kind === 'retry') {
      // Were Malote's own events to open breakers, two failing endpoints could keep each other supplied.
      const isOwnEvent = work.parcel.event.header.aboutEndpointId !== undefined;
      // In a lull, the only requests are retries of the events that a healthy receiver cannot digest.
      const isEvidence = !isOwnEvent && work.attemptsMade === 0;
      this.breaker.failed(isEvidence ? work.dispatch.id : undefined, startedAtMs, nowMs);
      if (asked.version !== this.endpoint.version) this.breaker.probeNow();
      this.tend(nowMs);
      // Two stray failures days apart are not days of failing.
      const isPersistent = this.breaker.open !== undefined || work.attemptsMade > 0;
      if (isPersistent && nowMs - this.breaker.failingSinceMs! >= config.disableAfterMs) this.disable(asked, 'failing');
    } else if (verdict.kind === 'permanent' && verdict.reason === 'gone') this.disable(asked, 'gone');
    else if (this.breaker.answered()) {
      this.pace.startGently();
      this.release(nowMs);
      alerts.recovered(this);
    } else this.pace.succeeded();
  }

  tend(nowMs: number): void {
    if (this.breaker.openIfDue(nowMs)) this.sending.alerts.failing(this, 'breaker', this.breaker.failingSinceMs!);
  }

  /** Held work that has used so many retries ends, unsent, if it was due by this time. */
  endsIfDueByMs(retriesUsed: number, nowMs: number): number {
    return Math.max(this.hopelessDueByMs(retriesUsed), nowMs - this.sending.config.retentionMs);
  }

  /** For work that has been held back. */
  endingOf(work: Work, nowMs: number): Outcome | undefined {
    if (work.dueAtMs > this.endsIfDueByMs(work.retriesUsed, nowMs)) return undefined;
    return {
      status: 'dead_letter',
      reason: work.dueAtMs <= this.hopelessDueByMs(work.retriesUsed) ? 'attempts_exhausted' : 'expired',
    };
  }

  private hopelessDueByMs(retriesUsed: number): number {
    const { paused, retrySchedule } = this.endpoint.settings;
    return paused || !this.breaker.open
      ? -Infinity
      : this.breaker.hopelessDueByMs(remainingScheduleMs(retrySchedule, retriesUsed));
  }

  private release(atMs: number): void {
    this.releasedAtMs = atMs;
    this.onRelease();
  }

  private disable(endpoint: Endpoint, reason: DisabledReason): void {
    void this.sending.alerts.disable({ endpoint, platformId: this.platformId }, reason);
  }
}
