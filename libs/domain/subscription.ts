import type { Endpoint } from './endpoint.js';
import { type EventHeader, isOwnEventType } from './event.js';
import { matchesFilter } from './filter.js';

export type Subscription = 'subscribed' | 'not_subscribed' | 'filtered_out';

/** A pattern is a type, a prefix such as `transaction.*`, or `*`, which leaves out Malote's own events. */
export function matchesType(pattern: string, type: string): boolean {
  if (pattern === '*') return !isOwnEventType(type);
  return pattern.endsWith('.*') ? type.startsWith(pattern.slice(0, -1)) : pattern === type;
}

/** `payload` gives the parsed `data`; it is called only for an endpoint with a filter. */
export function decideSubscription(event: EventHeader, endpoint: Endpoint, payload: () => unknown): Subscription {
  if (endpoint.deleted || endpoint.id === event.aboutEndpointId) return 'not_subscribed';
  if (event.testEndpointId !== undefined) return event.testEndpointId === endpoint.id ? 'subscribed' : 'not_subscribed';

  const { events, filter } = endpoint.settings;
  if (!events.some((pattern) => matchesType(pattern, event.type))) return 'not_subscribed';
  return filter && !matchesFilter(filter, payload()) ? 'filtered_out' : 'subscribed';
}
