import { ApiError } from '#client/errors.js';
import type { Malote } from '#client/malote.js';
import { sleep } from '#client/retry.js';
import type { Attempt, Dispatch, DispatchDetail } from '#client/types.js';
import { EXIT, Failure } from './failure.js';
import { type Columns, Table } from './table.js';
import { plain } from './terminal.js';

const EXCERPT_LENGTH = 120;
const LOOK_EVERY_MS = 250;
/** Longer than any endpoint's time-out. */
const PATIENCE_MS = 75_000;

const ATTEMPT_COLUMNS: Columns<Attempt> = {
  ATTEMPT: (attempt) => attempt.attempt,
  AT: (attempt) => attempt.at,
  ANSWER: (attempt) => attempt.responseStatusCode,
  TIME: (attempt) => `${attempt.responseTime} ms`,
  DETAIL: (attempt) => attempt.error ?? attempt.responseBody?.slice(0, EXCERPT_LENGTH).replace(/\s+/g, ' '),
};

export function statusOf({ status, reason, waitingOn }: Dispatch): string {
  const why = reason ?? waitingOn;
  return why ? `${status} (${why})` : status;
}

export const attemptLines = async (history: Attempt[]): Promise<string> =>
  history.length === 0 ? 'No attempts.' : new Table(ATTEMPT_COLUMNS).format(history);

export async function dispatchLines(dispatch: DispatchDetail): Promise<string> {
  const { id, trigger, endpoint, detail, nextAttemptAt, history } = dispatch;
  const heading = [
    id,
    statusOf(dispatch),
    `${trigger} to ${endpoint}`,
    detail,
    nextAttemptAt && `next at ${nextAttemptAt}`,
  ];
  return `${plain(heading.filter(Boolean).join('  '))}\n${(await attemptLines(history)).replace(/^/gm, '  ')}`;
}

/** Waits until a new dispatch has been tried once, has ended, or is being held. */
export async function firstOutcomeOf(malote: Malote, id: string): Promise<DispatchDetail> {
  for (const giveUpAtMs = Date.now() + PATIENCE_MS; Date.now() < giveUpAtMs; await sleep(LOOK_EVERY_MS)) {
    try {
      const dispatch = await malote.dispatches.get(id);
      if (dispatch.status !== 'pending' || dispatch.waitingOn) return dispatch;
    } catch (error) {
      const isNotListedYet = error instanceof ApiError && error.code === 'notFound';
      if (!isNotListedYet) throw error;
    }
  }
  throw new Failure(`${id} has not been tried yet. Is a dispatcher running?`, EXIT.undelivered);
}
