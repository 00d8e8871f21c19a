const WINDOW_MS = 500;

/** Roughly how often something has just been happening. It follows a rise at once, and a fall within a second. */
export class RateMeter {
  private window = 0;
  private current = 0;
  private previous = 0;

  count(nowMs: number): void {
    this.roll(nowMs);
    this.current++;
  }

  perSecond(nowMs: number): number {
    this.roll(nowMs);
    return (Math.max(this.current, this.previous) * 1000) / WINDOW_MS;
  }

  private roll(nowMs: number): void {
    const window = Math.floor(nowMs / WINDOW_MS);
    if (window === this.window) return;
    this.previous = window === this.window + 1 ? this.current : 0;
    this.current = 0;
    this.window = window;
  }
}
