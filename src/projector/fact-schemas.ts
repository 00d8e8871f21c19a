import { DEAD_LETTER_REASONS, SUPPRESSION_REASONS, TRIGGERS } from '#domain/dispatch.js';
import { type Fact, FACT_VERSION } from '#domain/facts.js';
import type { IdPrefix } from '#domain/ids.js';

type Fields = Record<string, object>;

const TIME = '^\\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\\d|3[01])T([01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d\\.\\d{3}Z$';
const MAX_INTEGER = 2 ** 31 - 1;

export const text = (description?: string) => ({ type: 'string', description });
export const id = (prefix: IdPrefix, description?: string) => ({
  ...text(description),
  pattern: `^${prefix}_[0-9a-f]{32}$`,
});
export const subjectKey = { ...text('A keyed hash of the subject id'), pattern: '^[0-9a-f]{32}$' };
const time = (description: string) => ({ ...text(description), pattern: TIME });
const whole = (minimum: number, description: string) => ({
  type: 'integer',
  minimum,
  maximum: MAX_INTEGER,
  description,
});
const orNull = (schema: { type: string }) => ({ ...schema, type: [schema.type, 'null'] });
const purposes = (description: string) => ({ type: 'array', items: text(), description });

/** Fields that are not listed are allowed: a version may gain some. */
export const object = (required: Fields, optional: Fields = {}) => ({
  type: 'object',
  required: Object.keys(required),
  properties: { ...required, ...optional },
});

const consent = {
  description: 'The consent check behind this decision; absent when none is required or stated',
  ...object({
    required: purposes('The purposes that the endpoint needs'),
    stated: { type: 'object', additionalProperties: { enum: ['granted', 'denied'] } },
    revoked: purposes('The required purposes that the subject has withdrawn'),
    decidedAt: time('When it was checked'),
  }),
};

const target = {
  dispatchId: id('wdi'),
  endpointId: id('wbe'),
  kind: text("The endpoint's kind, such as webhook or meta"),
  endpoint: text('The URL, with its credentials masked'),
};

const fact = (type: Fact['type'], description: string, required: Fields, optional: Fields = {}) => ({
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: type,
  description,
  ...object(
    {
      factId: text('The same if the fact is written twice'),
      type: { const: type },
      version: { const: FACT_VERSION },
      at: time('When it happened; for an attempt, when the request began'),
      merchantId: id('bus'),
      eventId: id('wbh', "Also the record's key"),
      eventType: text(),
      acceptedAt: time('When the event was accepted'),
      trigger: { enum: TRIGGERS },
      ...required,
    },
    {
      platformId: id('bus', 'There when the merchant is a sub-account'),
      requestId: text('The x-request-id of a resend'),
      replayId: id('rpl'),
      ...optional,
    },
  ),
});

const outcome = (type: Fact['type'], description: string, statuses: string[], reasons: (string | null)[]) =>
  fact(
    type,
    description,
    {
      ...target,
      attempt: orNull(whole(1, 'The attempt that led to it; null when no request was made')),
      status: { enum: statuses },
      reason: { enum: reasons },
      nextAttemptAt: orNull(time('When a retry is due')),
    },
    { detail: text('For invalid_payload, the field at fault'), consent },
  );

/** The contract of the dispatches topic. The projector holds every fact to it, and `schemas/` is written from it. */
export const FACT_SCHEMAS = {
  EventRouted: fact('EventRouted', 'An event was matched against the endpoints, on a publish, resend or replay.', {
    dispatches: {
      type: 'array',
      description: 'One for each subscribed endpoint, suppressed or not',
      items: object(target, { consent }),
    },
  }),
  DispatchAttempted: fact(
    'DispatchAttempted',
    'One HTTP request ended. An outcome with the same attempt says what came of it.',
    {
      ...target,
      attempt: whole(1, 'Its number within the dispatch'),
      responseStatusCode: orNull({ ...whole(0, 'Null when there was no answer'), maximum: 999 } as { type: string }),
      responseTime: { ...whole(0, 'In milliseconds'), type: 'number' },
      endpointVersion: whole(0, "The version of the endpoint's settings that it used"),
    },
    {
      error: text('Why there was no whole answer'),
      requestHash: text('SHA-256 of what a partner was sent'),
      sealedExcerpt: text('The start of the response; only Malote can open it'),
      sealedUrl: text("A postback's expanded URL; only Malote can open it"),
      subjectKey,
    },
  ),
  DispatchDelivered: outcome(
    'DispatchDelivered',
    'The receiver confirmed it. This beats any other outcome.',
    ['delivered'],
    [null],
  ),
  DispatchFailed: outcome(
    'DispatchFailed',
    'It failed, and either waits for a retry or is a dead letter.',
    ['retry_wait', 'dead_letter'],
    [...DEAD_LETTER_REASONS, null],
  ),
  DispatchSuppressed: outcome('DispatchSuppressed', 'It may not be sent.', ['suppressed'], [...SUPPRESSION_REASONS]),
} satisfies Record<Fact['type'], object>;
