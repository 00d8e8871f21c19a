import type { Consent } from './event.js';

export const TRIGGERS = ['publish', 'resend', 'replay', 'test'] as const;
export const DISPATCH_STATUSES = ['pending', 'retry_wait', 'delivered', 'dead_letter', 'suppressed'] as const;
export const DEAD_LETTER_REASONS = [
  'attempts_exhausted',
  'permanent_response',
  'gone',
  'invalid_payload',
  'expired',
] as const;
export const SUPPRESSION_REASONS = [
  'consent_missing',
  'consent_revoked',
  'subject_erased',
  'not_attributed',
  'preserved_natively',
  'too_old',
  'endpoint_disabled',
  'endpoint_deleted',
] as const;

export type Trigger = (typeof TRIGGERS)[number];
export type DispatchStatus = (typeof DISPATCH_STATUSES)[number];
export type DeadLetterReason = (typeof DEAD_LETTER_REASONS)[number];
export type SuppressionReason = (typeof SUPPRESSION_REASONS)[number];

/** Why an event is being routed. */
export interface Cause {
  trigger: Trigger;
  requestId?: string;
  replayId?: string;
}

/** One event's journey to one endpoint, and how far it has come. Its time of creation is in the id. */
export interface Dispatch {
  id: string;
  endpointId: string;
  /** Absent until an attempt has failed. */
  retry?: {
    attemptsMade: number;
    /** Entries of the retry schedule used so far; a rejected token uses none. */
    retriesUsed: number;
    waitingSinceMs: number;
    dueAtMs: number;
  };
}

/** The evidence of one consent check. `required` and `revoked` list purposes. */
export interface ConsentCheck {
  required: string[];
  stated: Consent;
  revoked: string[];
  decidedAt: string;
}

/** What an adapter makes of a response, or of an event that it cannot send. */
export type Verdict =
  | { kind: 'delivered' }
  | { kind: 'retry'; retryAfterMs?: number }
  /** Retried, and the whole endpoint slows down. */
  | { kind: 'throttled'; retryAfterMs?: number }
  /** The partner refused the token: the endpoint's work is held until there is a new one. */
  | { kind: 'credentials' }
  | { kind: 'permanent'; reason: 'permanent_response' | 'gone' | 'invalid_payload'; detail?: string };

/** One HTTP request, answered or not. */
export interface Attempt {
  startedAtMs: number;
  durationMs: number;
  statusCode: number | null;
  /** A readable cause when there was no whole answer. It holds no secret and none of the payload. */
  error?: string;
  /** The first 2 KiB of the response. */
  excerpt?: Buffer;
  requestHash?: string;
  /** A postback's URL with its macros filled in and its credentials masked. */
  expandedUrl?: string;
}

export type Outcome =
  | { status: 'delivered' }
  | { status: 'retry_wait'; retry: NonNullable<Dispatch['retry']> }
  | { status: 'dead_letter'; reason: DeadLetterReason; detail?: string }
  | { status: 'suppressed'; reason: SuppressionReason };
