import type { ErrorBody } from './types.js';

/** Whatever goes wrong between a call and its answer. An aborted call rejects with its signal's reason instead. */
export class MaloteError extends Error {
  override name = 'MaloteError';
}

/** Malote answered, and said no. */
export class ApiError extends MaloteError {
  override name = 'ApiError';
  readonly statusCode: number;
  readonly code: ErrorBody['code'];
  readonly category: ErrorBody['category'];
  /** What is wrong with each field, by its name. */
  readonly fields: Record<string, string>;
  readonly requestId?: string;
  readonly retryAfterMs?: number;

  constructor(error: ErrorBody, answer: { requestId?: string; retryAfterMs?: number }) {
    super(error.message);
    this.statusCode = error.statusCode;
    this.code = error.code;
    this.category = error.category;
    this.fields = Object.fromEntries(error.params?.flatMap((param) => Object.entries(param)) ?? []);
    this.requestId = answer.requestId;
    this.retryAfterMs = answer.retryAfterMs;
  }
}

/** No answer of Malote's came back, so the call may or may not have taken effect. */
export class ConnectionError extends MaloteError {
  override name = 'ConnectionError';
}

export class TimeoutError extends ConnectionError {
  override name = 'TimeoutError';
}

/** Something else answered: a proxy, or another program at that URL. */
export class UnexpectedAnswerError extends ConnectionError {
  override name = 'UnexpectedAnswerError';

  constructor(
    url: string,
    readonly statusCode: number,
    readonly retryAfterMs?: number,
  ) {
    super(`${url} answered ${statusCode}, but not as Malote does`);
  }
}
