import { ApiError, Malote } from '#client/index.js';

/** With no retries: a person would rather see at once what went wrong, and choose to try again. */
export const clientFor = (key: string, account?: string) =>
  new Malote({ url: location.origin, key, account, maxRetries: 0 });

export const isRefusal = (error: unknown, code: ApiError['code']): error is ApiError =>
  error instanceof ApiError && error.code === code;
