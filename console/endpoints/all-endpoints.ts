import type { CallOptions, Endpoint, Malote } from '#client/index.js';
import { useRead } from '../session/workspace.js';

const limit = 100;

/** A merchant has at most a thousand or so, which is few enough to search and to name rows by in the browser. */
async function readAll(client: Malote, options: CallOptions): Promise<Endpoint[]> {
  const pageAt = (offset: number) => client.endpoints.list({ limit, offset }, options);
  const first = await pageAt(0);
  const rest = Array.from({ length: Math.ceil(first.total / limit) - 1 }, (_, page) => pageAt((page + 1) * limit));
  const endpoints = [first, ...(await Promise.all(rest))].flatMap(({ data }) => data);
  // One made between two pages shifts a row onto both.
  return [...new Map(endpoints.map((endpoint) => [endpoint.id, endpoint])).values()];
}

export const useAllEndpoints = (refetchInterval?: number) =>
  useRead(['endpoints'], readAll, { staleTime: refetchInterval ?? 30_000, refetchInterval });

export const shortUrl = (url: string): string => url.replace(/^https?:\/\//, '');

export const nameOf = ({ name, endpoint }: Pick<Endpoint, 'name' | 'endpoint'>): string => name ?? shortUrl(endpoint);

/** For a dispatch, which knows only the URL. */
export function EndpointName({ id, url }: { id: string; url: string }): string {
  return nameOf({ name: useAllEndpoints().data?.find((endpoint) => endpoint.id === id)?.name, endpoint: url });
}
