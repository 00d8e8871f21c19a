import type { Adapter } from './adapter.js';
import { ga4 } from './kinds/ga4.js';
import { meta } from './kinds/meta.js';
import { postback } from './kinds/postback.js';
import { selectwin } from './kinds/selectwin.js';
import { tiktok } from './kinds/tiktok.js';
import { webhook } from './kinds/webhook.js';

const ADAPTERS = new Map<string, Adapter<object>>(Object.entries({ webhook, selectwin, postback, meta, tiktok, ga4 }));

export const KINDS = [...ADAPTERS.keys()];

export function adapterOf(kind: string): Adapter<object> {
  const adapter = ADAPTERS.get(kind);
  if (!adapter) throw new Error(`No adapter for the kind ${kind}`);
  return adapter;
}

/** The names of the credentials in a kind's `config`. */
export const configCredentialsOf = (kind: string): string[] =>
  Object.entries(adapterOf(kind).configSchema.properties).flatMap(([name, { writeOnly }]) => (writeOnly ? [name] : []));
