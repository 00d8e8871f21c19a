import { type Listing, listing } from '../pages.js';
import type { CallOptions } from '../transport.js';
import type * as Api from '../types.js';
import { path } from '../urls.js';
import { Resource } from './resource.js';

export class EventTypes extends Resource {
  create(body: Api.NewEventType, options?: CallOptions): Promise<Api.EventType> {
    return this.transport.json({ method: 'POST', path: '/v1/webhooks/event-types', body }, options);
  }

  list(query?: Api.ListQuery, options?: CallOptions): Listing<Api.EventType> {
    return listing(this.transport, '/v1/webhooks/event-types', query, options);
  }

  async get(name: string, options?: CallOptions): Promise<Api.EventType> {
    return this.transport.json({ method: 'GET', path: path`/v1/webhooks/event-types/${name}` }, options);
  }

  /** Adds it, or replaces it. */
  async put(name: string, body: Api.EventTypeFields, options?: CallOptions): Promise<Api.EventType> {
    return this.transport.json({ method: 'PUT', path: path`/v1/webhooks/event-types/${name}`, body }, options);
  }

  async delete(name: string, options?: CallOptions): Promise<void> {
    return this.transport.json({ method: 'DELETE', path: path`/v1/webhooks/event-types/${name}` }, options);
  }
}
