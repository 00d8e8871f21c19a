import type { Fact } from '#domain/facts.js';
import { timeOf } from '#domain/ids.js';
import type { EventChange } from './changes.js';

const HOLD_MS = { usual: 1200, longest: 6000 };
const MARGIN = 2;
const BATCHES_REMEMBERED = 10;

/**
 * How long a busy projector waits for a change's outcomes. A row written as pending and again as delivered costs
 * three times as much as one written once, which an overloaded machine can least afford.
 */
export class Patience {
  /** How long first attempts have lately been waiting for their turn. */
  private queuedMs = 0;

  /** One sample from each batch is enough. */
  note(facts: { value: Fact }[]): void {
    const fact = facts.findLast(({ value }) => value.type === 'DispatchAttempted' && value.attempt === 1)?.value;
    if (fact?.type !== 'DispatchAttempted') return;
    const queuedMs = Date.parse(fact.at) - timeOf(fact.dispatchId);
    // One that was parked says nothing of those that are arriving.
    if (queuedMs < HOLD_MS.longest) this.queuedMs += (queuedMs - this.queuedMs) / BATCHES_REMEMBERED;
  }

  holdMs(change: EventChange): number {
    if (change.isSettled) return 0;
    const expectedMs = change.isRouted ? this.queuedMs * MARGIN : 0;
    return Math.min(HOLD_MS.longest, Math.max(HOLD_MS.usual, expectedMs));
  }
}
