import type { DeadLetterReason, SuppressionReason } from '#domain/dispatch.js';
import type { WaitingOn } from '#domain/endpoint.js';

export const REASONS: Record<DeadLetterReason | SuppressionReason, string> = {
  attempts_exhausted: 'Every attempt failed.',
  permanent_response: 'The partner refused it, and a retry would not help.',
  gone: 'The endpoint answered 410 Gone, which disabled it.',
  invalid_payload: 'The event cannot be made into a valid request, so nothing was sent.',
  expired: 'It was held until retention ended.',
  consent_missing: 'The event does not grant the consent that this endpoint requires.',
  consent_revoked: 'The subject has revoked their consent.',
  subject_erased: 'The subject’s data was erased.',
  not_attributed: 'The event came through a channel that this endpoint does not take.',
  preserved_natively: 'Google already has this conversion.',
  too_old: 'The event is older than this endpoint allows.',
  endpoint_disabled: 'The endpoint was disabled.',
  endpoint_deleted: 'The endpoint was deleted.',
};

export const HOLDS: Record<WaitingOn, string> = {
  paused: 'Held while the endpoint is paused.',
  rate_limit: 'Held by a rate limit.',
  breaker: 'Held while the endpoint keeps failing. Malote probes it, and goes on when it recovers.',
  order: 'Held behind an earlier event of the same resource.',
  credentials: 'Held because the partner refused the token. Give the endpoint a new one.',
};

const STATUS_TEXTS: Record<number, string> = {
  200: 'OK',
  201: 'Created',
  202: 'Accepted',
  204: 'No Content',
  400: 'Bad Request',
  401: 'Unauthorized',
  403: 'Forbidden',
  404: 'Not Found',
  405: 'Method Not Allowed',
  408: 'Request Timeout',
  409: 'Conflict',
  410: 'Gone',
  413: 'Content Too Large',
  422: 'Unprocessable Content',
  429: 'Too Many Requests',
  500: 'Internal Server Error',
  502: 'Bad Gateway',
  503: 'Service Unavailable',
  504: 'Gateway Timeout',
};

export function explainStatusCode(code: number): string {
  const isRedirect = code >= 300 && code < 400;
  return `${code} ${isRedirect ? 'Redirect, not followed' : (STATUS_TEXTS[code] ?? '')}`.trim();
}
