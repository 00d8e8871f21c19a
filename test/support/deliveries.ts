import type { Delivery } from '#adapters/adapter.js';
import { checkSettings, displayUrlOf } from '#adapters/endpoint-settings.js';
import { newSecret } from '#adapters/secrets.js';
import { ENDPOINT_DEFAULTS, type Endpoint } from '#domain/endpoint.js';
import { newId } from '#domain/ids.js';

export const LOOPBACK = ['127.0.0.0/8', '::1/128'];

/** Settings as the gateway would save them. */
export const settingsOf = (fields: object, context: object = {}) =>
  checkSettings(
    { ...ENDPOINT_DEFAULTS, events: ['*'], ...fields },
    { sandbox: false, allowNetworks: LOOPBACK, ...context },
  );

export function endpointAt(url: string | undefined, fields: object = {}): Endpoint {
  const settings = settingsOf({ endpoint: url, ...fields });
  return {
    id: newId('wbe'),
    merchantId: newId('bus'),
    externalId: null,
    version: 1,
    settings,
    secrets: { current: newSecret() },
    displayUrl: displayUrlOf(settings),
    disabledReason: null,
    retriesReleasedAtMs: 0,
    updatedAtMs: Date.now(),
    deleted: false,
  };
}

/** `data` is JSON text, or an object to make it from. The other fields go into the event's header. */
export function deliveryTo(endpoint: Endpoint, { data = {}, attribution, ...header }: any = {}): Delivery {
  return {
    endpoint,
    event: {
      header: { id: newId('wbh'), merchantId: endpoint.merchantId, type: 'order.paid', ...header },
      data: Buffer.from(typeof data === 'string' ? data : JSON.stringify(data)),
      attribution,
    },
    dispatchId: newId('wdi'),
    nowMs: Date.now(),
  };
}
