// Timers fire late, so starts may catch up a little; the spacing is widened by more than that gains in a second.
const CATCH_UP_MS = 10;
const SPACING_SECOND_MS = 1020;
const [FIRST_BACKOFF_MS, MAX_BACKOFF_MS] = [1000, 60_000];

/** When an endpoint's next request may start, and how many may be in flight: by its rate limit and its own word. */
export class Pace {
  /** It rises by one with each success, which doubles it in each round trip. */
  concurrency = Infinity;

  private backoffMs = FIRST_BACKOFF_MS;
  private throttledAtMs = 0;

  /** `lastStartMs` is when an earlier owner may last have sent. */
  constructor(
    private lastStartMs: number,
    public throttledUntilMs = 0,
  ) {}

  nextStartMs(rateLimit: number | undefined): number {
    return Math.max(this.throttledUntilMs, rateLimit ? this.lastStartMs + SPACING_SECOND_MS / rateLimit : 0);
  }

  started(rateLimit: number | undefined, nowMs: number): void {
    this.lastStartMs = rateLimit ? Math.max(this.nextStartMs(rateLimit), nowMs - CATCH_UP_MS) : nowMs;
  }

  throttled(retryAfterMs: number, startedAtMs: number, nowMs: number): void {
    // The requests that were in flight together are all one warning.
    const isNewWarning = startedAtMs >= this.throttledAtMs;
    this.throttledUntilMs = Math.max(
      this.throttledUntilMs,
      nowMs + (retryAfterMs || (isNewWarning ? this.backoffMs : 0)),
    );
    if (!isNewWarning) return;
    this.throttledAtMs = nowMs;
    this.backoffMs = Math.min(MAX_BACKOFF_MS, this.backoffMs * 2);
    this.startGently();
  }

  succeeded(): void {
    this.backoffMs = FIRST_BACKOFF_MS;
    this.concurrency++;
  }

  startGently(): void {
    this.concurrency = 1;
  }
}
