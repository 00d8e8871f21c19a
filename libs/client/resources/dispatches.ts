import { type Listing, listing } from '../pages.js';
import type { CallOptions } from '../transport.js';
import type * as Api from '../types.js';
import { path } from '../urls.js';
import { Resource } from './resource.js';

export class Dispatches extends Resource {
  list(query?: Api.DispatchQuery, options?: CallOptions): Listing<Api.Dispatch> {
    return listing(this.transport, '/v1/webhooks/dispatches', query, options);
  }

  /** With each attempt, in `history`. */
  async get(id: string, options?: CallOptions): Promise<Api.DispatchDetail> {
    return this.transport.json({ method: 'GET', path: path`/v1/webhooks/dispatches/${id}` }, options);
  }

  /** The audit lines that match, as they arrive. If the export is cut short, the stream fails; it never just ends. */
  export(query?: Api.ExportQuery, options?: CallOptions): Promise<ReadableStream<Uint8Array>> {
    return this.transport.stream({ method: 'GET', path: '/v1/webhooks/dispatches/export', query }, options);
  }
}
