import { Client, type Dispatcher } from 'undici';
import type { Connector } from './connector.js';
import type { Destination } from './destination.js';
import { describeFailure, describeTimeout, isHangUp, isTlsError, type Stage } from './failure.js';
import { type HttpRequest, type HttpResponse, type HttpResult, MAX_BODY_BYTES } from './message.js';

const IDLE_MS = 15_000;
const MAX_IDLE_MS = 60_000;
const MAX_HEADER_BYTES = 64 * 1024;
const NO_BYTES = Buffer.alloc(0);
const RETRY_AFTER = 'retry-after';

/** `wasStale`: the socket had served an earlier request, and was closed without a byte in answer to this one. */
export type Settle = (result: HttpResult, wasStale: boolean) => void;

/** One socket, carrying one request at a time. It is its own undici handler, so a request allocates none. */
export class Connection implements Dispatcher.DispatchHandler {
  isClosed = false;
  private readonly client: Client;
  private opening?: AbortController;
  private stage: Stage = 'lookup';
  private requestsOnSocket = 0;
  private isAnswering = false;
  private settle?: Settle;
  private deadline?: NodeJS.Timeout;
  private response?: HttpResponse;
  private bodyBytes = 0;

  constructor(
    readonly destination: Destination,
    connector: Connector,
    private readonly onClosed: (connection: Connection) => void,
  ) {
    this.client = new Client(destination.origin, {
      headersTimeout: 0,
      bodyTimeout: 0,
      keepAliveTimeout: IDLE_MS,
      keepAliveMaxTimeout: MAX_IDLE_MS,
      maxHeaderSize: MAX_HEADER_BYTES,
      connect: (_, done) => {
        this.requestsOnSocket = 0;
        this.opening = new AbortController();
        connector
          .open(destination, this.opening.signal, (stage) => (this.stage = stage))
          .then(
            (socket) => done(null, socket.on('error', this.onSocketError)),
            (error: Error) => this.onError(error),
          );
      },
    }).on('disconnect', () => this.settle || this.close());
  }

  send(request: HttpRequest, timeoutMs: number, settle: Settle): void {
    this.settle = settle;
    this.stage = 'headers';
    this.isAnswering = false;
    this.deadline = setTimeout(this.expire, timeoutMs);
    this.client.dispatch(request, this);
  }

  /** Closes the socket at once. A request in flight ends with `error`, or else with what has come. */
  close(error?: string, wasStale = false): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.onClosed(this);
    this.finish(error, wasStale);
    // Not from inside undici's parser, which may be the caller.
    queueMicrotask(() => {
      this.client.destroy(() => {});
      this.opening?.abort();
    });
  }

  onConnect(): void {
    this.stage = 'headers';
    this.requestsOnSocket++;
  }

  onResponseStarted(): void {
    this.isAnswering = true;
  }

  onHeaders(statusCode: number, headers: Buffer[]): boolean {
    if (statusCode < 200) return true;
    this.stage = 'body';
    this.bodyBytes = 0;
    this.response = { statusCode, retryAfter: undefined, body: NO_BYTES };
    for (let n = 0; n < headers.length; n += 2) {
      if (headers[n]!.length === RETRY_AFTER.length && headers[n]!.toString().toLowerCase() === RETRY_AFTER) {
        this.response.retryAfter = headers[n + 1]!.toString();
      }
    }
    return true;
  }

  onData(chunk: Buffer): boolean {
    const { response, bodyBytes } = this;
    if (!response) return true;
    // Copied into one buffer that doubles: a list of chunks would keep every packet of a dripped body alive.
    this.bodyBytes = Math.min(bodyBytes + chunk.length, MAX_BODY_BYTES);
    if (this.bodyBytes > response.body.length) {
      const grown = Buffer.allocUnsafe(Math.min(this.bodyBytes + bodyBytes, MAX_BODY_BYTES));
      grown.set(response.body);
      response.body = grown;
    }
    chunk.copy(response.body, bodyBytes);
    if (this.bodyBytes === MAX_BODY_BYTES) this.close();
    return true;
  }

  onComplete(): void {
    this.finish(undefined, false);
  }

  onError(error: Error): void {
    this.close(describeFailure(error, this.stage), this.requestsOnSocket > 1 && !this.isAnswering && isHangUp(error));
  }

  /** undici would report a TLS alert, such as a refused client certificate, as the close that follows it. */
  private readonly onSocketError = (error: Error): void => {
    if (isTlsError(error) && !this.isAnswering) this.onError(error);
  };

  private readonly expire = (): void => this.close(describeTimeout(this.stage));

  private finish(error: string | undefined, wasStale: boolean): void {
    const { settle, response } = this;
    if (!settle) return;
    clearTimeout(this.deadline);
    this.settle = this.response = undefined;
    if (response && response.body.length > this.bodyBytes) response.body = response.body.subarray(0, this.bodyBytes);
    settle({ response, error } as HttpResult, wasStale);
  }
}
