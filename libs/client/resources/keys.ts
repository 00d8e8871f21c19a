import { type Listing, listing } from '../pages.js';
import type { CallOptions } from '../transport.js';
import type * as Api from '../types.js';
import { path } from '../urls.js';
import { Resource } from './resource.js';

export class Keys extends Resource {
  /** The answer shows the key, this once. */
  create(body: Api.NewKey = {}, options?: CallOptions): Promise<Api.CreatedKey> {
    return this.transport.json({ method: 'POST', path: '/v1/keys', body }, options);
  }

  list(query?: Api.ListQuery, options?: CallOptions): Listing<Api.Key> {
    return listing(this.transport, '/v1/keys', query, options);
  }

  async get(id: string, options?: CallOptions): Promise<Api.Key> {
    return this.transport.json({ method: 'GET', path: path`/v1/keys/${id}` }, options);
  }

  async revoke(id: string, options?: CallOptions): Promise<void> {
    return this.transport.json({ method: 'DELETE', path: path`/v1/keys/${id}` }, options);
  }
}
