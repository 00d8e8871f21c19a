import { type Listing, listing } from '../pages.js';
import type { CallOptions } from '../transport.js';
import type * as Api from '../types.js';
import { path } from '../urls.js';
import { Resource } from './resource.js';

export class Replays extends Resource {
  create(body: Api.NewReplay, options?: CallOptions): Promise<Api.Replay> {
    return this.transport.json(
      { method: 'POST', path: '/v1/webhooks/replays', body, repeatable: body.dryRun },
      options,
    );
  }

  list(query?: Api.ReplayQuery, options?: CallOptions): Listing<Api.Replay> {
    return listing(this.transport, '/v1/webhooks/replays', query, options);
  }

  async get(id: string, options?: CallOptions): Promise<Api.Replay> {
    return this.transport.json({ method: 'GET', path: path`/v1/webhooks/replays/${id}` }, options);
  }

  async pause(id: string, options?: CallOptions): Promise<Api.Replay> {
    return this.transport.json(
      { method: 'POST', path: path`/v1/webhooks/replays/${id}/pause`, repeatable: true },
      options,
    );
  }

  async resume(id: string, options?: CallOptions): Promise<Api.Replay> {
    return this.transport.json(
      { method: 'POST', path: path`/v1/webhooks/replays/${id}/resume`, repeatable: true },
      options,
    );
  }

  async cancel(id: string, options?: CallOptions): Promise<Api.Replay> {
    return this.transport.json(
      { method: 'POST', path: path`/v1/webhooks/replays/${id}/cancel`, repeatable: true },
      options,
    );
  }
}
