import type {
  Attempt,
  Cause,
  ConsentCheck,
  DeadLetterReason,
  DispatchStatus,
  Outcome,
  SuppressionReason,
  Trigger,
} from './dispatch.js';
import type { Endpoint } from './endpoint.js';
import type { EventHeader } from './event.js';
import { timeOf } from './ids.js';
import { isoTime } from './time.js';

export const FACT_VERSION = 1;

interface FactBase {
  factId: string;
  version: number;
  at: string;
  merchantId: string;
  platformId?: string;
  eventId: string;
  eventType: string;
  acceptedAt: string;
  trigger: Trigger;
  requestId?: string;
  replayId?: string;
}

export interface DispatchTarget {
  dispatchId: string;
  endpointId: string;
  kind: string;
  /** The URL with its credentials masked. */
  endpoint: string;
}

export interface RoutedDispatch extends DispatchTarget {
  consent?: ConsentCheck;
}

export interface EventRouted extends FactBase {
  type: 'EventRouted';
  dispatches: RoutedDispatch[];
}

/** Its `at` is when the request began. */
export interface DispatchAttempted extends FactBase, DispatchTarget {
  type: 'DispatchAttempted';
  attempt: number;
  responseStatusCode: number | null;
  responseTime: number;
  endpointVersion: number;
  error?: string;
  requestHash?: string;
  /** Sealed, in base64. */
  sealedExcerpt?: string;
  sealedUrl?: string;
  /** Says whose erasure removes the two sealed fields. */
  subjectKey?: string;
}

export interface DispatchOutcome extends FactBase, DispatchTarget {
  type: 'DispatchDelivered' | 'DispatchFailed' | 'DispatchSuppressed';
  attempt: number | null;
  status: Exclude<DispatchStatus, 'pending'>;
  reason: DeadLetterReason | SuppressionReason | null;
  nextAttemptAt: string | null;
  /** For `invalid_payload`, the field at fault. */
  detail?: string;
  consent?: ConsentCheck;
}

export type Fact = EventRouted | DispatchAttempted | DispatchOutcome;

const OUTCOME_TYPES = {
  delivered: 'DispatchDelivered',
  retry_wait: 'DispatchFailed',
  dead_letter: 'DispatchFailed',
  suppressed: 'DispatchSuppressed',
} as const;

/** What every fact of one dispatch is about. */
export interface FactSubject {
  event: EventHeader;
  cause: Cause;
  dispatchId: string;
  endpoint: Endpoint;
}

function fact<Type extends Fact['type']>(type: Type, factId: string, atMs: number, event: EventHeader, cause: Cause) {
  return {
    factId,
    type,
    version: FACT_VERSION,
    at: isoTime(atMs),
    merchantId: event.merchantId,
    platformId: event.platformId,
    eventId: event.id,
    eventType: event.type,
    acceptedAt: isoTime(timeOf(event.id)),
    trigger: cause.trigger,
    requestId: cause.requestId,
    replayId: cause.replayId,
  };
}

export const targetOf = (dispatchId: string, endpoint: Endpoint): DispatchTarget => ({
  dispatchId,
  endpointId: endpoint.id,
  kind: endpoint.settings.kind,
  endpoint: endpoint.displayUrl,
});

export const eventRouted = (
  causeId: string,
  event: EventHeader,
  cause: Cause,
  dispatches: RoutedDispatch[],
  atMs: number,
): EventRouted => Object.assign(fact('EventRouted', `${causeId}.routed`, atMs, event, cause), { dispatches });

export function dispatchAttempted(
  { event, cause, dispatchId, endpoint }: FactSubject,
  number: number,
  attempt: Attempt,
  seal: (plain: Buffer) => string,
): DispatchAttempted {
  // After a crash an attempt is made again under its number, and may be answered differently.
  const factId = `${dispatchId}.${number}.attempted.${attempt.statusCode ?? 0}`;
  return Object.assign(
    fact('DispatchAttempted', factId, attempt.startedAtMs, event, cause),
    targetOf(dispatchId, endpoint),
    {
      attempt: number,
      responseStatusCode: attempt.statusCode,
      responseTime: attempt.durationMs,
      endpointVersion: endpoint.version,
      error: attempt.error,
      requestHash: attempt.requestHash,
      sealedExcerpt: attempt.excerpt?.length ? seal(attempt.excerpt) : undefined,
      sealedUrl: attempt.expandedUrl && seal(Buffer.from(attempt.expandedUrl)),
      subjectKey: event.subjectKey,
    },
  );
}

export function dispatchOutcome(
  { event, cause, dispatchId, endpoint }: FactSubject,
  attempt: number | null,
  outcome: Outcome,
  consent: ConsentCheck | undefined,
  atMs: number,
): DispatchOutcome {
  const factId = `${dispatchId}.${attempt ?? 0}.${outcome.status}`;
  return Object.assign(
    fact(OUTCOME_TYPES[outcome.status], factId, atMs, event, cause),
    targetOf(dispatchId, endpoint),
    {
      attempt,
      status: outcome.status,
      reason: 'reason' in outcome ? outcome.reason : null,
      nextAttemptAt: outcome.status === 'retry_wait' ? isoTime(outcome.retry.dueAtMs) : null,
      detail: outcome.status === 'dead_letter' ? outcome.detail : undefined,
      consent,
    },
  );
}
