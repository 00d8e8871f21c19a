import type { Adapter } from './adapter.js';
import { webhook } from './kinds/webhook.js';

const ADAPTERS = new Map<string, Adapter<object>>(Object.entries({ webhook }));

export const KINDS = [...ADAPTERS.keys()];

export function adapterOf(kind: string): Adapter<object> {
  const adapter = ADAPTERS.get(kind);
  if (!adapter) throw new Error(`No adapter for the kind ${kind}`);
  return adapter;
}

/** The names of the credentials in a kind's `config`. */
export const configCredentialsOf = (kind: string): string[] =>
  Object.entries(adapterOf(kind).configSchema.properties).flatMap(([name, { writeOnly }]) => (writeOnly ? [name] : []));
