import { type Listing, listing } from '../pages.js';
import { eventJsonOf, type WithData } from '../raw-data.js';
import type { CallOptions } from '../transport.js';
import type * as Api from '../types.js';
import { path } from '../urls.js';
import { Resource } from './resource.js';

export class Endpoints extends Resource {
  /** The answer shows the `secret`, this once. */
  create(body: Api.NewEndpoint, options?: CallOptions): Promise<Api.EndpointWithSecret> {
    return this.transport.json({ method: 'POST', path: '/v1/webhooks/endpoints', body }, options);
  }

  list(query?: Api.EndpointQuery, options?: CallOptions): Listing<Api.Endpoint> {
    return listing(this.transport, '/v1/webhooks/endpoints', query, options);
  }

  async get(id: string, options?: CallOptions): Promise<Api.Endpoint> {
    return this.transport.json({ method: 'GET', path: path`/v1/webhooks/endpoints/${id}` }, options);
  }

  /** Changes the fields that are given, and no others. */
  async update(id: string, body: Api.EndpointChanges, options?: CallOptions): Promise<Api.Endpoint> {
    return this.transport.json(
      { method: 'PATCH', path: path`/v1/webhooks/endpoints/${id}`, body, repeatable: true },
      options,
    );
  }

  async replace(id: string, body: Api.NewEndpoint, options?: CallOptions): Promise<Api.Endpoint> {
    return this.transport.json({ method: 'PUT', path: path`/v1/webhooks/endpoints/${id}`, body }, options);
  }

  pause(id: string, options?: CallOptions): Promise<Api.Endpoint> {
    return this.update(id, { paused: true }, options);
  }

  resume(id: string, options?: CallOptions): Promise<Api.Endpoint> {
    return this.update(id, { paused: false }, options);
  }

  async delete(id: string, options?: CallOptions): Promise<void> {
    return this.transport.json({ method: 'DELETE', path: path`/v1/webhooks/endpoints/${id}` }, options);
  }

  async test(id: string, options?: CallOptions): Promise<Api.TestPing> {
    return this.transport.json({ method: 'POST', path: path`/v1/webhooks/endpoints/${id}/test` }, options);
  }

  /** The old secret goes on signing, beside the new one, for 24 hours. */
  async rotateSecret(
    id: string,
    body: Api.SecretRotation = {},
    options?: CallOptions,
  ): Promise<Api.EndpointWithSecret> {
    return this.transport.json(
      { method: 'POST', path: path`/v1/webhooks/endpoints/${id}/rotate-secret`, body },
      options,
    );
  }

  /** Makes its waiting retries due. */
  async retryNow(id: string, options?: CallOptions): Promise<Api.Endpoint> {
    return this.transport.json({ method: 'POST', path: path`/v1/webhooks/endpoints/${id}/retry-now` }, options);
  }

  versions(id: string, query?: Api.ListQuery, options?: CallOptions): Listing<Api.EndpointVersion> {
    return listing(this.transport, path`/v1/webhooks/endpoints/${id}/versions`, query, options);
  }

  async rollback(id: string, version: number, options?: CallOptions): Promise<Api.Endpoint> {
    return this.transport.json(
      { method: 'POST', path: path`/v1/webhooks/endpoints/${id}/rollback`, body: { version } },
      options,
    );
  }

  /** What the endpoint would be sent for an event, or why nothing. It sends nothing. */
  async preview(
    id: string,
    about: { event: WithData<Api.NewEvent> } | { eventId: string },
    options?: CallOptions,
  ): Promise<Api.Preview> {
    const body = 'event' in about ? `{"event":${eventJsonOf(about.event)}}` : about;
    return this.transport.json(
      { method: 'POST', path: path`/v1/webhooks/endpoints/${id}/preview`, body, repeatable: true },
      options,
    );
  }
}
