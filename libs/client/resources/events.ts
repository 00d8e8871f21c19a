import { type Listing, listing } from '../pages.js';
import { dataJsonIn, eventJsonOf, type WithData } from '../raw-data.js';
import type { CallOptions } from '../transport.js';
import type * as Api from '../types.js';
import { path } from '../urls.js';
import { Resource } from './resource.js';

export interface PublishOptions extends CallOptions {
  /** A random one by default, which covers this call's retries. Your own also covers a restart of your program. */
  idempotencyKey?: string;
}

// `randomUUID` is missing from pages served over plain HTTP.
const newKey = (): string =>
  Array.from(crypto.getRandomValues(new Uint32Array(4)), (word) => word.toString(16).padStart(8, '0')).join('');

export class Events extends Resource {
  /** Resolves once the event is durable. */
  async publish(event: WithData<Api.NewEvent>, options?: PublishOptions): Promise<Api.AcceptedEvent> {
    const idempotencyKey = options?.idempotencyKey ?? event.idempotencyKey ?? newKey();
    return this.transport.json(
      { method: 'POST', path: '/v1/webhooks/events', body: eventJsonOf(event), idempotencyKey },
      options,
    );
  }

  /**
   * Publishes up to 1,000 events, all or none, and gives their ids in order. An event without a key of its own gets
   * the call's, with its index. Bytes are sent as they are, and must spell `{"events":[…]}`.
   */
  async publishBatch(
    events: WithData<Api.NewEvent>[] | Uint8Array,
    options?: PublishOptions,
  ): Promise<Api.AcceptedEventBatch> {
    const body = Array.isArray(events) ? `{"events":[${events.map(eventJsonOf).join()}]}` : events;
    const idempotencyKey = options?.idempotencyKey ?? newKey();
    return this.transport.json({ method: 'POST', path: '/v1/webhooks/events/batch', body, idempotencyKey }, options);
  }

  list(query?: Api.EventQuery, options?: CallOptions): Listing<Api.Event> {
    return listing(this.transport, '/v1/webhooks/events', query, options);
  }

  /** With the `payloads` scope, it has `data`, and `dataJson`, which is `data` as it was published. */
  async get(id: string, options?: CallOptions): Promise<Api.EventDetail & { dataJson?: string }> {
    const call = { method: 'GET', path: path`/v1/webhooks/events/${id}` } as const;
    const { value, text } = await this.transport.jsonWithText<Api.EventDetail>(call, options);
    return { ...value, dataJson: dataJsonIn(text) };
  }

  /** Makes a new dispatch for each endpoint subscribed now, or for one. The answer means accepted, not delivered. */
  async resend(id: string, query?: { endpointId?: string }, options?: CallOptions): Promise<Api.ResendReceipt> {
    return this.transport.json({ method: 'POST', path: path`/v1/webhooks/events/${id}`, query }, options);
  }
}
