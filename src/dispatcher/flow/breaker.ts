// One event that a receiver cannot digest must not open the breaker, nor a hiccup that a first retry outlasts.
const OPEN_FROM_DISPATCHES = 10;
const OPEN_AFTER_MS = 3000;
const [MIN_PROBE_GAP_MS, MAX_PROBE_GAP_MS] = [1000, 60_000];

export type BreakerCause = 'breaker' | 'credentials';

export interface BreakerState {
  /** Every attempt since then has failed. */
  failingSinceMs?: number;
  open?: { cause: BreakerCause; sinceMs: number };
}

/** Stops the requests to an endpoint that fails them all, except for one probe at a time. */
export class Breaker implements BreakerState {
  failingSinceMs?: number;
  open?: BreakerState['open'];

  private readonly failedDispatches = new Set<string>();
  private lastFailureAtMs = 0;
  private nextProbeAtMs = 0;

  constructor(state: BreakerState = {}) {
    this.failingSinceMs = state.failingSinceMs;
    this.open = state.open;
  }

  /** How many requests may be in flight. */
  limit(nowMs: number): number {
    if (!this.open) return Infinity;
    return nowMs >= this.nextProbeAtMs ? 1 : 0;
  }

  /** A failure with no `dispatchId` does not count towards opening. */
  failed(dispatchId: string | undefined, startedAtMs: number, nowMs: number): void {
    this.failingSinceMs ??= startedAtMs;
    this.lastFailureAtMs = Math.max(this.lastFailureAtMs, startedAtMs);
    if (dispatchId && this.failedDispatches.size < OPEN_FROM_DISPATCHES) this.failedDispatches.add(dispatchId);
    this.putOffProbe(nowMs);
  }

  /** Says whether that opened it. */
  rejected(nowMs: number): boolean {
    const wasClosed = !this.open;
    this.open = { cause: 'credentials', sinceMs: this.open?.sinceMs ?? nowMs };
    this.nextProbeAtMs = nowMs + MAX_PROBE_GAP_MS;
    return wasClosed;
  }

  /** Says whether that closed it. */
  answered(): boolean {
    if (!this.open && this.failingSinceMs === undefined) return false;
    const wasOpen = Boolean(this.open);
    this.open = this.failingSinceMs = undefined;
    this.failedDispatches.clear();
    return wasOpen;
  }

  /** Opens it if the failures have lasted, and says whether it did. */
  openIfDue(nowMs: number): boolean {
    if (this.open || this.failedDispatches.size < OPEN_FROM_DISPATCHES || nowMs - this.failingSinceMs! < OPEN_AFTER_MS)
      return false;
    this.open = { cause: 'breaker', sinceMs: nowMs };
    this.putOffProbe(nowMs);
    return true;
  }

  probeNow(): void {
    this.nextProbeAtMs = 0;
  }

  /** Time spent paused or disabled is no evidence of failure. */
  restartClock(nowMs: number): void {
    if (this.failingSinceMs !== undefined) this.failingSinceMs = nowMs;
  }

  /**
   * Work due by this time, with `scheduleMs` of retries left, would have failed every one of them by now. Only time
   * spent open counts: between two earlier failures it may be Malote that was away.
   */
  hopelessDueByMs(scheduleMs: number): number {
    const dueByMs = this.lastFailureAtMs - scheduleMs;
    return this.open?.cause === 'breaker' && dueByMs >= Math.max(this.failingSinceMs!, this.open.sinceMs)
      ? dueByMs
      : -Infinity;
  }

  private putOffProbe(nowMs: number): void {
    const gapMs = (nowMs - (this.open?.sinceMs ?? nowMs)) / 10;
    this.nextProbeAtMs = nowMs + Math.min(MAX_PROBE_GAP_MS, Math.max(MIN_PROBE_GAP_MS, gapMs));
  }
}
