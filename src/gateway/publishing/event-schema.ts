import { Ajv, type SchemaObject, type ValidateFunction } from 'ajv';
import { type Attribution, type Consent, DEFAULT_SCHEMA_VERSION } from '#domain/event.js';
import { type Shape, text } from '../http/fields.js';
import { refusalOfSchema } from '../http/schema-problems.js';
import { time } from '../http/times.js';
import { eventType, MAX_PURPOSES, purpose, schemaVersion } from './vocabulary.js';

/** An event as it is published, without its `data`. */
export interface EventFields {
  type: string;
  resource?: string;
  resourceId?: string;
  tags?: string[];
  occurredAt?: string;
  schemaVersion?: string;
  subjectId?: string;
  consent?: Consent;
  attribution?: Attribution;
  idempotencyKey?: string;
  merchantId?: string;
}

export const MAX_BATCH_EVENTS = 1000;
export const idempotencyKey = text();
export const subjectId = text();

const expectations = new Map<unknown, string>();

function schemaOf({ schema, expected }: Pick<Shape, 'schema' | 'expected'>, notes: object = {}): SchemaObject {
  const whole = { ...schema, ...notes };
  expectations.set(whole, expected);
  return whole;
}

export const CONSENT_SCHEMA: SchemaObject = {
  type: 'object',
  description: 'By purpose, in any letter case',
  maxProperties: MAX_PURPOSES,
  propertyNames: schemaOf(purpose),
  additionalProperties: schemaOf({
    schema: { type: 'string', enum: ['granted', 'denied'] },
    expected: 'granted or denied',
  }),
  example: { ad_user_data: 'granted' },
};

// A larger number would lose digits on its way to a partner.
const SAFE_NUMBER = { type: 'number', minimum: -Number.MAX_SAFE_INTEGER, maximum: Number.MAX_SAFE_INTEGER };

/** Validates every event, however it comes, and describes it in OpenAPI. */
export const EVENT_SCHEMA: SchemaObject = {
  type: 'object',
  required: ['type', 'data'],
  additionalProperties: false,
  properties: {
    type: schemaOf(eventType, { example: 'transaction.approved' }),
    data: { description: 'Any JSON value. It is kept byte for byte.', example: { amount: 1990 } },
    resource: schemaOf(text(), { example: 'transaction' }),
    resourceId: schemaOf(text(), { description: 'Ordered endpoints keep the order within it', example: 'tra_1' }),
    tags: { type: 'array', maxItems: 5, items: schemaOf(text(128)), description: 'To search by' },
    occurredAt: schemaOf(time),
    schemaVersion: schemaOf(schemaVersion, { description: `"${DEFAULT_SCHEMA_VERSION}" by default` }),
    subjectId: schemaOf(subjectId, { description: 'The person that it is about, for consent and erasure' }),
    consent: CONSENT_SCHEMA,
    attribution: {
      type: 'object',
      maxProperties: 32,
      properties: { channel: schemaOf(text(64)), clickId: schemaOf(text(2048)), native: { type: 'boolean' } },
      additionalProperties: { anyOf: [{ type: 'string', maxLength: 2048 }, SAFE_NUMBER, { type: 'boolean' }] },
    },
    idempotencyKey: schemaOf(idempotencyKey, { description: 'Does what the Idempotency-Key header does' }),
    merchantId: schemaOf(text(), { description: 'For a platform: the sub-account whose event this is' }),
  },
};

const ajv = new Ajv({ verbose: true, keywords: ['example'], validateSchema: false, meta: false });

function checkerOf<T>(isValid: ValidateFunction): (value: unknown, path: string) => asserts value is T {
  return (value, path) => {
    if (isValid(value)) return;
    const error = isValid.errors![0]!;
    throw refusalOfSchema(error, path, expectations.get(error.parentSchema));
  };
}

export const checkFields: (value: unknown, path: string) => asserts value is EventFields = checkerOf(
  ajv.compile(EVENT_SCHEMA),
);

export const checkConsent: (value: unknown, path: string) => asserts value is Consent = checkerOf(
  ajv.compile(CONSENT_SCHEMA),
);
