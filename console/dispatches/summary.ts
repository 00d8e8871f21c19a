import type { Dispatch, Event } from '#client/index.js';
import { sentenceCase } from '../ui/format.js';
import { explainStatusCode } from './explain.js';

/** One for each endpoint. */
export const latestDispatches = ({ dispatches }: Pick<Event, 'dispatches'>): Dispatch[] => [
  ...new Map(dispatches.map((dispatch) => [dispatch.endpointId, dispatch])).values(),
];

/** What went wrong, in a few words. */
export function summaryOf({ attempts, responseStatusCode, reason, waitingOn }: Dispatch): string {
  if (reason && !['attempts_exhausted', 'permanent_response', 'gone'].includes(reason)) return sentenceCase(reason);
  if (responseStatusCode) return explainStatusCode(responseStatusCode);
  if (attempts > 0) return 'No answer';
  return waitingOn ? `Held: ${waitingOn.replace('_', ' ')}` : 'Not sent';
}
