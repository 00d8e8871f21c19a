import { type Listing, listing } from '../pages.js';
import type { CallOptions } from '../transport.js';
import type * as Api from '../types.js';
import { Resource } from './resource.js';

export class Merchants extends Resource {
  /** With the admin key, a merchant; with a merchant's key, a sub-account. The answer shows its `apiKey`, this once. */
  create(body: Api.NewMerchant, options?: CallOptions): Promise<Api.CreatedMerchant> {
    return this.transport.json({ method: 'POST', path: '/v1/merchants', body }, options);
  }

  list(query?: Api.MerchantQuery, options?: CallOptions): Listing<Api.Merchant> {
    return listing(this.transport, '/v1/merchants', query, options);
  }
}
