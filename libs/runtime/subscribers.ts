import type { Endpoint } from '#domain/endpoint.js';
import type { SealedEvent } from '#domain/event.js';
import { CorruptRecord } from '#domain/records.js';
import { decideSubscription } from '#domain/subscription.js';
import { lazyPayload } from './event-sealing.js';
import type { Keyring } from './keyring.js';

/** Those of the candidates that belong to the event's merchant and want the event. */
export function subscribersAmong(keyring: Keyring, event: SealedEvent, candidates: Iterable<Endpoint>): Endpoint[] {
  const { header } = event;
  const payload = lazyPayload(keyring, event);
  return [...candidates].filter((endpoint) => {
    try {
      return (
        endpoint.merchantId === header.merchantId && decideSubscription(header, endpoint, payload) === 'subscribed'
      );
    } catch (error) {
      // A filter cannot judge a payload that will not open. Its attempt ends as a dead letter that says so.
      if (error instanceof CorruptRecord) return true;
      throw error;
    }
  });
}
