import { invalid, notFound, Refusal } from '#domain/refusal.js';
import { envelopeOf, ERROR_CODES, type ErrorCode } from '#runtime/error-envelope.js';

const MEANINGS: Record<ErrorCode, string> = {
  invalidParameters: 'The request is malformed; `params` names the fields',
  unauthorized: 'The key is missing, unknown, revoked or expired',
  actingAccountInvalid: 'The key may not act as the merchant in X-Selectwin-Account',
  forbidden: 'The key may not do this',
  notFound: "It does not exist, or is another merchant's",
  idempotencyConflict: 'The idempotency key was used with another body',
  payloadErased: "The event's subject was erased",
  payloadTooLarge: 'The body is too large',
  rateLimited: 'Too many calls; wait for Retry-After',
  serverError: "A fault of Malote's own",
  unavailable: 'Kafka or Postgres is away, or Malote is overloaded; wait for Retry-After',
};

const CODES = Object.keys(ERROR_CODES) as ErrorCode[];
const statusOf = (code: ErrorCode): number => ERROR_CODES[code][0];

export const ERROR_SCHEMA = {
  type: 'object',
  required: ['error'],
  properties: {
    error: {
      type: 'object',
      required: ['status', 'statusCode', 'category', 'code', 'message'],
      properties: {
        status: { type: 'string' },
        statusCode: { type: 'integer' },
        category: { type: 'string', enum: [...new Set(CODES.map((code) => ERROR_CODES[code][1]))] },
        code: { type: 'string', enum: CODES },
        message: { type: 'string' },
        params: { type: 'array', items: { type: 'object', additionalProperties: { type: 'string' } } },
        retryAfterMinutes: { type: 'integer' },
      },
    },
  },
};

function exampleOf(code: ErrorCode): Refusal | undefined {
  if (code === 'invalidParameters') return invalid('type', 'is required');
  if (code === 'notFound') return notFound('endpoint');
  return code === 'serverError' ? undefined : new Refusal(code, MEANINGS[code]);
}

function responseFor(status: number) {
  const codes = CODES.filter((code) => statusOf(code) === status);
  const examples = Object.fromEntries(codes.map((code) => [code, { value: envelopeOf(exampleOf(code)) }]));
  const retryAfter = { 'Retry-After': { description: 'Seconds', schema: { type: 'integer' } } };
  return {
    description: codes.map((code) => `\`${code}\`: ${MEANINGS[code]}.`).join(' '),
    headers: status === 429 || status === 503 ? retryAfter : undefined,
    content: { 'application/json': { schema: { $ref: '#/components/schemas/ErrorEnvelope' }, examples } },
  };
}

/** For `components.responses`. */
export const errorResponses = () =>
  Object.fromEntries(CODES.map(statusOf).map((status) => [`Error${status}`, responseFor(status)]));

/** For an operation's `responses`. */
export const referencesTo = (codes: ErrorCode[]) =>
  Object.fromEntries(codes.map(statusOf).map((status) => [status, { $ref: `#/components/responses/Error${status}` }]));
