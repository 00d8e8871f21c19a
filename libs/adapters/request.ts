import type { AdapterRequest, Delivery } from './adapter.js';
import { adapterOf } from './registry.js';
import { targetOf } from './target.js';

/** The adapter's request with the endpoint's own headers: all but an OAuth2 token. Throws `InvalidPayload`. */
export function requestOf(delivery: Delivery): AdapterRequest {
  const { kind, config } = delivery.endpoint.settings;
  const request = adapterOf(kind).request(delivery, config);
  if (request.body) request.headers.push('content-type', 'application/json');
  request.headers.push(...targetOf(delivery.endpoint).headers);
  return request;
}
