import { ApiError, ConnectionError, MaloteError, TimeoutError, UnexpectedAnswerError } from './errors.js';
import { retryAfterMsOf, retryDelayMs, sleep, systemCodeOf } from './retry.js';
import type { ErrorBody } from './types.js';
import { baseUrlOf, type Query, searchOf } from './urls.js';

export interface CallOptions {
  signal?: AbortSignal;
  /** For each try; 30,000 by default. */
  timeoutMs?: number;
  /** 4 by default. */
  maxRetries?: number;
  /** For a platform: the sub-account to act as. */
  account?: string;
}

export interface MaloteOptions extends Omit<CallOptions, 'signal'> {
  /** Where the gateway is, as in `https://malote.example`. */
  url: string;
  key: string;
  fetch?: typeof fetch;
}

export interface Call {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  path: string;
  query?: Query;
  /** A string or bytes are JSON already. */
  body?: object | string;
  idempotencyKey?: string;
  /** Doing it twice is the same as doing it once. GET, PUT and calls with an idempotency key always are. */
  repeatable?: boolean;
}

const DEFAULT_TIMEOUT_MS = 30_000;
const DEFAULT_RETRIES = 4;

/** A header holds bytes, one to a character; Malote reads them as UTF-8. */
const utf8Header = (text: string): string => String.fromCharCode(...new TextEncoder().encode(text));

/** Sends calls, tries them again, and turns what goes wrong into typed errors. */
export class Transport {
  readonly url: string;
  // Truly private, so that logging a client does not log its key.
  readonly #options: MaloteOptions;

  constructor(options: MaloteOptions) {
    const key = options.key?.trim();
    if (!key) throw new MaloteError('key is required');
    // Checked here because the error that `fetch` would throw quotes the header.
    if (!/^[ -~]+$/.test(key)) throw new MaloteError('key holds a line break or a character that no key has');
    this.url = baseUrlOf(options.url);
    this.#options = { ...options, key };
  }

  async json<T>(call: Call, options?: CallOptions): Promise<T> {
    return (await this.jsonWithText<T>(call, options)).value;
  }

  jsonWithText<T>(call: Call, options?: CallOptions): Promise<{ value: T; text: string }> {
    return this.send(call, options, async (response) => {
      const text = await response.text();
      const value = parsed<T>(text);
      if (!value && response.status !== 204) throw new UnexpectedAnswerError(this.url, response.status);
      return { value: value!, text };
    });
  }

  /** The time-out and the retries end when the answer begins. */
  stream(call: Call, options?: CallOptions): Promise<ReadableStream<Uint8Array>> {
    return this.send(call, options, (response) => response.body!);
  }

  private async send<T>(call: Call, options: CallOptions = {}, read: (response: Response) => T | Promise<T>) {
    const { signal, timeoutMs = this.#options.timeoutMs ?? DEFAULT_TIMEOUT_MS } = options;
    const maxRetries = options.maxRetries ?? this.#options.maxRetries ?? DEFAULT_RETRIES;
    const isRepeatable = call.repeatable ?? (['GET', 'PUT'].includes(call.method) || call.idempotencyKey !== undefined);
    const url = this.url + call.path + searchOf(call.query);
    const request = this.requestOf(call, options);
    const { fetch: send = fetch } = this.#options;

    for (let retries = 0; ; retries++) {
      signal?.throwIfAborted();
      const deadline = new AbortController();
      const expire = () => deadline.abort(new TimeoutError(`${this.url} did not answer within ${timeoutMs} ms`));
      const timer = setTimeout(expire, timeoutMs);
      try {
        const either = signal ? AbortSignal.any([signal, deadline.signal]) : deadline.signal;
        const response = await send(url, { ...request, signal: either });
        if (!response.ok) throw await this.errorOf(response);
        return await read(response);
      } catch (cause) {
        signal?.throwIfAborted();
        const error = cause instanceof MaloteError ? cause : this.unreachable(cause as Error);
        const delayMs = retryDelayMs(error, isRepeatable, retries, Math.random());
        if (delayMs === undefined || retries >= maxRetries) throw error;
        await sleep(delayMs, signal);
      } finally {
        clearTimeout(timer);
      }
    }
  }

  private requestOf({ method, body, idempotencyKey }: Call, { account = this.#options.account }: CallOptions) {
    const headers = new Headers({ authorization: `Bearer ${this.#options.key}` });
    for (const [name, value] of Object.entries({ 'x-selectwin-account': account, 'idempotency-key': idempotencyKey })) {
      if (value === undefined) continue;
      if (/\p{Cc}/u.test(value)) throw new MaloteError(`${name} must not hold control characters`);
      headers.set(name, utf8Header(value));
    }
    if (body !== undefined) headers.set('content-type', 'application/json');
    const isJson = typeof body === 'string' || ArrayBuffer.isView(body);
    // A followed redirect would turn a POST into a GET, and answer a publish with a list.
    return { method, headers, body: isJson ? body : JSON.stringify(body), redirect: 'manual' } as RequestInit;
  }

  private async errorOf(response: Response): Promise<MaloteError> {
    const retryAfterMs = retryAfterMsOf(response.headers.get('retry-after'), Date.now());
    const error = parsed<{ error?: ErrorBody }>(await response.text())?.error;
    if (error?.statusCode !== response.status)
      return new UnexpectedAnswerError(this.url, response.status, retryAfterMs);
    return new ApiError(error, { retryAfterMs, requestId: response.headers.get('x-request-id') ?? undefined });
  }

  private unreachable(cause: Error): ConnectionError {
    const why = systemCodeOf(cause) ?? (cause.cause as Error | undefined)?.message ?? cause.message;
    return new ConnectionError(`Cannot reach ${this.url} (${why})`, { cause });
  }
}

function parsed<T>(text: string): T | undefined {
  try {
    return JSON.parse(text) as T;
  } catch {
    return undefined;
  }
}
