import { STATUS_CODES } from 'node:http';
import { type FieldProblem, Refusal, type RefusalCode } from '#domain/refusal.js';

export type ErrorCode = RefusalCode | 'serverError';

export const ERROR_CODES = {
  invalidParameters: [400, 'validation'],
  unauthorized: [401, 'authentication'],
  actingAccountInvalid: [401, 'authentication'],
  forbidden: [403, 'authorization'],
  notFound: [404, 'client'],
  idempotencyConflict: [409, 'client'],
  payloadErased: [410, 'client'],
  payloadTooLarge: [413, 'client'],
  rateLimited: [429, 'rate_limit'],
  serverError: [500, 'server'],
  unavailable: [503, 'server'],
} as const satisfies Record<ErrorCode, [statusCode: number, category: string]>;

export interface ErrorEnvelope {
  error: {
    status: string;
    statusCode: number;
    category: string;
    code: ErrorCode;
    message: string;
    params?: FieldProblem[];
    retryAfterMinutes?: number;
  };
}

export const retryAfterSecondsOf = ({ code, details }: Refusal): number | undefined =>
  code === 'rateLimited' || code === 'unavailable' ? Math.ceil(details.retryAfterSeconds ?? 1) : undefined;

/** Anything but a `Refusal` is a fault of Malote's own, and its text stays inside. */
export function envelopeOf(error: unknown): ErrorEnvelope {
  const refusal = error instanceof Refusal ? error : undefined;
  const code = refusal?.code ?? 'serverError';
  const [statusCode, category] = ERROR_CODES[code];
  const retryAfterSeconds = refusal && retryAfterSecondsOf(refusal);
  return {
    error: {
      status: STATUS_CODES[statusCode]!,
      statusCode,
      category,
      code,
      message: refusal?.message ?? 'Something went wrong in Malote. The request id finds it in the log.',
      params: refusal?.details.params,
      retryAfterMinutes: retryAfterSeconds && Math.ceil(retryAfterSeconds / 60),
    },
  };
}
