export type RefusalCode =
  | 'invalidParameters'
  | 'unauthorized'
  | 'actingAccountInvalid'
  | 'forbidden'
  | 'notFound'
  | 'idempotencyConflict'
  | 'payloadErased'
  | 'payloadTooLarge'
  | 'rateLimited'
  | 'unavailable';

/** Field name to what is wrong with it, as in `{ type: 'type is required' }`. */
export type FieldProblem = Record<string, string>;

/** A request that Malote turns down. Its message is written for the caller. */
export class Refusal extends Error {
  constructor(
    readonly code: RefusalCode,
    message: string,
    readonly details: { params?: FieldProblem[]; retryAfterSeconds?: number } = {},
  ) {
    super(message);
  }
}

/** `invalid('type', 'is required')` reads "type is required". */
export function invalid(field: string, problem: string): Refusal {
  const message = `${field} ${problem}`;
  return new Refusal('invalidParameters', message, { params: [{ [field]: message }] });
}

export const notFound = (what: string): Refusal => new Refusal('notFound', `No such ${what}`);
