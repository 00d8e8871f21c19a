import type { Delivery } from './adapter.js';
import { requestOf } from './request.js';
import { redactSettings } from './settings/credentials.js';
import { targetOf } from './target.js';
import { MASK } from './url-credentials.js';

export interface ShownRequest {
  method: string;
  url: string;
  headers: Record<string, string>;
  /** As text, so that it reads byte for byte. */
  body: string | null;
}

function shownValue(name: string, value: string): string {
  if (name === 'authorization') return value.replace(/ .*/, ` ${MASK}`);
  // A real signature over a payload of the caller's choosing would let them forge a delivery.
  return name.includes('signature') ? MASK : value;
}

/** The request that a delivery would make. It is built from redacted settings, so no adapter can leak into it. */
export function shownRequestOf(delivery: Delivery): ShownRequest {
  const endpoint = { ...delivery.endpoint, settings: redactSettings(delivery.endpoint.settings) };
  const { method, path, headers, body } = requestOf({ ...delivery, endpoint });
  if (endpoint.settings.oauth2) headers.push('authorization', `Bearer ${MASK}`);
  const names = headers.filter((_, index) => index % 2 === 0).map((name) => name.toLowerCase());
  return {
    method,
    url: targetOf(endpoint).destination.origin + path,
    headers: Object.fromEntries(names.map((name, index) => [name, shownValue(name, headers[index * 2 + 1]!)])),
    body: body?.toString() ?? null,
  };
}
