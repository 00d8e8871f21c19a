import { Injectable } from '@nestjs/common';
import type { Dispatch } from '#domain/dispatch.js';
import type { Endpoint } from '#domain/endpoint.js';
import { dispatchOutcome, eventRouted, type RoutedDispatch, targetOf } from '#domain/facts.js';
import { groupBy } from '#domain/group-by.js';
import { dispatchIdOf } from '#domain/ids.js';
import type { Parcel, ResendRequested } from '#domain/records.js';
import { MAX_PARTS } from '#log/progress.js';
import { Keyring } from '#runtime/keyring.js';
import { subscribersAmong } from '#runtime/subscribers.js';
import { EndpointCache } from '#store/settings/endpoint-cache.js';
import { Settings } from '#store/settings/settings.js';
import { EligibilityCheck } from '../eligibility-check.js';
import { metrics } from '../metrics.js';
import { Outbox } from '../outbox.js';

/** A published event is routed as if a command with its own id had asked for it. */
export type RoutingRequest = ResendRequested;

/** Decides who gets an event; it sends nothing. Routing a request twice gives the same dispatches. */
@Injectable()
export class Router {
  constructor(
    private readonly settings: Settings,
    private readonly endpoints: EndpointCache,
    private readonly eligibility: EligibilityCheck,
    private readonly keyring: Keyring,
    private readonly outbox: Outbox,
  ) {}

  /** Gives the parcels to queue, and adds to `writes` the facts that must be durable before the request is finished. */
  route(request: RoutingRequest, writes: Set<Promise<void>>): Parcel[] {
    const { id, cause, event } = request;
    const nowMs = Date.now();
    const routed: RoutedDispatch[] = [];
    const eligible: Dispatch[] = [];
    const suppressions = [];
    for (const endpoint of this.subscribersOf(request)) {
      const dispatchId = dispatchIdOf(id, endpoint.id);
      const { suppressed: reason, consent } = this.eligibility.of(event.header, endpoint, nowMs);
      routed.push(Object.assign(targetOf(dispatchId, endpoint), { consent }));
      if (!reason) eligible.push({ id: dispatchId, endpointId: endpoint.id });
      else {
        const subject = { event: event.header, cause, dispatchId, endpoint };
        suppressions.push(dispatchOutcome(subject, null, { status: 'suppressed', reason }, consent, nowMs));
        metrics.outcomes.inc({ kind: endpoint.settings.kind, status: 'suppressed', reason });
      }
    }

    for (const fact of [eventRouted(id, event.header, cause, routed, nowMs), ...suppressions])
      writes.add(this.outbox.record(fact));
    const parcels: Parcel[] = [];
    const partitionOf = ({ endpointId }: Dispatch) => this.outbox.queuePartitionOf(endpointId);
    for (const waiting of eligible.length === 1 ? [eligible] : groupBy(eligible, partitionOf).values()) {
      while (waiting.length > 0) {
        const dispatches = waiting.splice(0, MAX_PARTS);
        parcels.push({ dispatches, cause, settingsRevision: this.settings.revision, event });
      }
    }
    return parcels;
  }

  private subscribersOf({ event, endpointIds }: RoutingRequest): Endpoint[] {
    const named = endpointIds?.flatMap((id) => this.endpoints.get(id) ?? []);
    return subscribersAmong(this.keyring, event, named ?? this.endpoints.of(event.header.merchantId));
  }
}
