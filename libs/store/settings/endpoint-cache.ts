import { EventEmitter } from 'node:events';
import type { Endpoint } from '#domain/endpoint.js';
import type { Keyring } from '#runtime/keyring.js';
import { openEndpoint } from './endpoint-rows.js';
import { EndpointRow } from './endpoint.entity.js';
import type { Settings } from './settings.js';

/** Every endpoint, in memory. */
export class EndpointCache extends EventEmitter<{ change: [Endpoint] }> {
  private readonly byId = new Map<string, Endpoint>();
  private readonly byMerchant = new Map<string, Map<string, Endpoint>>();

  constructor(settings: Settings, keyring: Keyring) {
    super();
    settings.follow(EndpointRow, (rows) => rows.forEach((row) => this.put(openEndpoint(keyring, row))));
  }

  /** Deleted endpoints too: their waiting work has still to be suppressed. */
  get(id: string): Endpoint | undefined {
    return this.byId.get(id);
  }

  /** Without the deleted ones. */
  of(merchantId: string): Iterable<Endpoint> {
    return this.byMerchant.get(merchantId)?.values() ?? [];
  }

  private put(endpoint: Endpoint): void {
    const siblings = this.byMerchant.get(endpoint.merchantId) ?? new Map<string, Endpoint>();
    if (endpoint.deleted) siblings.delete(endpoint.id);
    else siblings.set(endpoint.id, endpoint);
    this.byMerchant.set(endpoint.merchantId, siblings);
    this.byId.set(endpoint.id, endpoint);
    this.emit('change', endpoint);
  }
}
