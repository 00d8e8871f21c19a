import type { Endpoint } from '#domain/endpoint.js';
import { type Destination, destinationOf, pathOf, userinfoAuthorization } from './http/destination.js';
import { memoize } from './memoize.js';

/** What every request to one endpoint has in common. */
export interface Target {
  destination: Destination;
  path: string;
  /** Names and values, in turn. */
  headers: string[];
}

export const USER_AGENT = 'Malote';

export const targetOf = memoize(({ settings }: Endpoint): Target => {
  const url = new URL(settings.endpoint);
  const { headers = {}, authorization } = settings;
  const credentials = authorization ? `${authorization.type} ${authorization.value}` : userinfoAuthorization(url);
  const hasUserAgent = Object.keys(headers).some((name) => name.toLowerCase() === 'user-agent');
  return {
    destination: destinationOf(url, settings.tls),
    path: pathOf(url),
    headers: [
      ...(hasUserAgent ? [] : ['user-agent', USER_AGENT]),
      ...Object.entries(headers).flat(),
      ...(credentials ? ['authorization', credentials] : []),
    ],
  };
});
