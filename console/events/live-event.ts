import type { Event } from '#client/index.js';
import { type ReadOptions, useRead } from '../session/workspace.js';

const SOON_MS = 500;
const LATER_MS = 5000;

function pollingIntervalOf({ status, dispatches }: Event, awaitedCount: number): number | false {
  if (dispatches.length < awaitedCount) return SOON_MS;
  if (status !== 'pending') return false;
  const isAboutToChange = dispatches.some(({ status, waitingOn }) => status === 'pending' && !waitingOn);
  return isAboutToChange || dispatches.length === 0 ? SOON_MS : LATER_MS;
}

/** Follows an event for as long as it is pending, or has fewer dispatches than `awaitedCount`. */
export const useLiveEvent = (
  id: string,
  awaitedCount: number,
  options?: Pick<ReadOptions<unknown>, 'retry' | 'retryDelay'>,
) =>
  useRead(['event', id], (client, callOptions) => client.events.get(id, callOptions), {
    ...options,
    refetchInterval: ({ state: { data, error } }) => data && (error ? LATER_MS : pollingIntervalOf(data, awaitedCount)),
  });
