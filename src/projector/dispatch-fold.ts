import type { ConsentCheck } from '#domain/dispatch.js';
import type { DispatchAttempted, DispatchOutcome, DispatchTarget, Fact } from '#domain/facts.js';
import { timeOf } from '#domain/ids.js';
import type { DispatchRow, StoredAttempt } from '#store/read-model/dispatch.entity.js';
import { outcomeCodeOf } from '#store/read-model/outcome-code.js';

// Each part of a dispatch keeps the greatest value it has been offered, under a total order. That is why neither the
// order of facts, nor their repeats, nor where a batch ends can change the result.

type Rank = (number | string)[];

function outranks(a: Rank, b: Rank): boolean {
  const place = a.findIndex((value, index) => value !== b[index]);
  return place >= 0 && a[place]! > b[place]!;
}

const FINALITY = { pending: 0, retry_wait: 1, suppressed: 2, dead_letter: 2, delivered: 3 };

/** Delivered beats all, and the first ending stands. Of two waits, the later one holds. */
function outcomeRank(row: DispatchRow): Rank {
  const when = row.status === 'retry_wait' ? [row.decidedByAttempt, row.decidedAfterMs] : [-row.decidedAfterMs, 0];
  const rest = [row.decidedByAttempt, row.reason ?? '', row.nextAttemptAtMs ?? 0, row.detail ?? ''];
  return [FINALITY[row.status], ...when, ...rest];
}

/** After a crash an attempt is made again under its number. A success stands for it; otherwise the later one. */
const attemptRank = ({ statusCode, atMs, ...rest }: StoredAttempt): Rank => [
  Number(statusCode !== null && statusCode >= 200 && statusCode < 300),
  atMs,
  statusCode ?? 0,
  JSON.stringify({ ...rest, sealedExcerpt: undefined, sealedUrl: undefined }),
  rest.sealedExcerpt ?? '',
  rest.sealedUrl ?? '',
];

const consentRank = (check: ConsentCheck): Rank => [check.decidedAt, JSON.stringify(check)];

function mergeHistories(a: StoredAttempt[], b: StoredAttempt[]): StoredAttempt[] {
  if (a.length === 0 || b.length === 0) return a.length === 0 ? b : a;
  const byNumber = new Map(a.map((attempt) => [attempt.number, attempt]));
  for (const attempt of b) {
    const known = byNumber.get(attempt.number);
    if (!known || outranks(attemptRank(attempt), attemptRank(known))) byNumber.set(attempt.number, attempt);
  }
  return [...byNumber.values()].sort((x, y) => x.number - y.number);
}

/** Adds what `from` knows of a dispatch to `into`. */
export function mergeDispatch(into: DispatchRow, from: DispatchRow): void {
  const isLater = from.updatedAfterMs - into.updatedAfterMs;
  const isChanged = from.endpoint !== into.endpoint || from.kind !== into.kind;
  if (isLater > 0 || (isLater === 0 && isChanged && outranks([from.endpoint, from.kind], [into.endpoint, into.kind]))) {
    into.updatedAfterMs = from.updatedAfterMs;
    into.endpoint = from.endpoint;
    into.kind = from.kind;
  }
  if (from.status !== 'pending' && (into.status === 'pending' || outranks(outcomeRank(from), outcomeRank(into)))) {
    into.status = from.status;
    into.reason = from.reason;
    into.detail = from.detail;
    into.decidedByAttempt = from.decidedByAttempt;
    into.decidedAfterMs = from.decidedAfterMs;
    into.nextAttemptAtMs = from.nextAttemptAtMs;
  }
  if (from.consent && (!into.consent || outranks(consentRank(from.consent), consentRank(into.consent)))) {
    into.consent = from.consent;
  }
  into.history = mergeHistories(into.history, from.history);
}

/** Fills in the columns that follow from the others. */
export function summarise(row: DispatchRow): void {
  const last = row.history.at(-1);
  const delivering = row.status === 'delivered' && row.history.find(({ number }) => number === row.decidedByAttempt);
  const shown = delivering || last;
  row.attempts = Math.max(last?.number ?? 0, row.decidedByAttempt);
  row.lastAttemptAtMs = last?.atMs ?? null;
  row.responseStatusCode = shown?.statusCode ?? null;
  row.responseTime = shown?.durationMs ?? null;
  row.outcomeCode = outcomeCodeOf(row);
}

/** The dispatch as it would be if this were its only fact. */
export function dispatchFrom(
  fact: Fact,
  target: DispatchTarget & { consent?: ConsentCheck },
  atMs: number,
): DispatchRow {
  const afterMs = atMs - timeOf(target.dispatchId);
  const outcome = fact.type === 'EventRouted' || fact.type === 'DispatchAttempted' ? undefined : fact;
  return {
    id: target.dispatchId,
    eventId: fact.eventId,
    endpointId: target.endpointId,
    merchantId: fact.merchantId,
    platformId: fact.platformId ?? null,
    replayId: fact.replayId ?? null,
    outcomeCode: 0,
    eventStatus: null,
    trigger: fact.trigger,
    status: outcome?.status ?? 'pending',
    reason: outcome?.reason ?? null,
    decidedByAttempt: outcome?.attempt ?? 0,
    decidedAfterMs: outcome ? afterMs : 0,
    updatedAfterMs: afterMs,
    nextAttemptAtMs: nextAttemptOf(outcome),
    lastAttemptAtMs: null,
    attempts: 0,
    responseTime: null,
    responseStatusCode: null,
    requestId: fact.requestId ?? null,
    eventType: fact.eventType,
    kind: target.kind,
    endpoint: target.endpoint,
    detail: outcome?.detail ?? null,
    consent: target.consent ?? null,
    history: fact.type === 'DispatchAttempted' ? [attemptOf(fact, atMs)] : [],
  };
}

const nextAttemptOf = (outcome?: DispatchOutcome): number | null =>
  outcome?.nextAttemptAt ? Date.parse(outcome.nextAttemptAt) : null;

const attemptOf = (fact: DispatchAttempted, atMs: number): StoredAttempt => ({
  number: fact.attempt,
  atMs,
  durationMs: Math.round(fact.responseTime),
  statusCode: fact.responseStatusCode,
  endpointVersion: fact.endpointVersion,
  error: fact.error,
  requestHash: fact.requestHash,
  sealedExcerpt: fact.sealedExcerpt,
  sealedUrl: fact.sealedUrl,
});
