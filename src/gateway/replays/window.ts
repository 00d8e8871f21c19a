/** What all the replays of one gateway may have under way together. */
export const WINDOW = { dispatches: 10_000, bytes: 32 * 1024 * 1024 };
/** Enough to keep an endpoint busy while its pace is not known. */
export const OPENING_DISPATCHES = 500;
/** A little less than a lane keeps in memory, so a replay alone gets nothing parked. */
const DRAIN_MS = 2500;

/**
 * How many dispatches a replay may have under way: as many as cleared in the last few seconds. A fast endpoint soon
 * opens it wide, and behind a slow one so little is queued that a pause or a cancel soon takes effect.
 */
export class Window {
  private readonly readings: { atMs: number; cleared: number }[] = [];
  private bytesPerDispatch = 0;

  notePage(dispatches: number, bytes: number): void {
    if (dispatches > 0) this.bytesPerDispatch = bytes / dispatches;
  }

  /** `cleared` counts all the dispatches that are no longer under way; `share` is this replay's part of `WINDOW`. */
  size(cleared: number, share: number, nowMs: number): number {
    const { readings } = this;
    readings.push({ atMs: nowMs, cleared });
    while (readings[0]!.atMs < nowMs - DRAIN_MS) readings.shift();
    const earned = Math.max(OPENING_DISPATCHES, cleared - readings[0]!.cleared);
    const allowed = share * Math.min(WINDOW.dispatches, WINDOW.bytes / this.bytesPerDispatch);
    return Math.ceil(Math.min(earned, allowed));
  }
}
