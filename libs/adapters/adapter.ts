import type { Attempt, Verdict } from '#domain/dispatch.js';
import type { Endpoint } from '#domain/endpoint.js';
import type { OpenEvent } from '#domain/event.js';

/** Everything that a request is made from. */
export interface Delivery {
  event: OpenEvent;
  endpoint: Endpoint;
  dispatchId: string;
  nowMs: number;
}

export interface DeliveryResult {
  verdict: Verdict;
  /** Absent when the event could not be made into a request, so that nothing was sent. */
  attempt?: Attempt;
}
