import { hash } from 'node:crypto';
import type { Attempt } from '#domain/dispatch.js';
import type { Endpoint } from '#domain/endpoint.js';
import type { Config } from '#runtime/config.js';
import { logger } from '#runtime/logger.js';
import { type Delivery, type DeliveryResult, InvalidPayload } from './adapter.js';
import { excerptOf } from './excerpt.js';
import { Connector } from './http/connector.js';
import { HttpClient } from './http/http-client.js';
import type { HttpRequest, HttpResult } from './http/message.js';
import { NameResolver } from './http/name-resolver.js';
import { memoize } from './memoize.js';
import { OAuth2Session } from './oauth2.js';
import { adapterOf } from './registry.js';
import { requestOf } from './request.js';
import { targetOf } from './target.js';
import { tryAgain } from './verdicts.js';

/** Takes an opened event to an endpoint and comes back with a verdict. The caller limits concurrency. */
export class Courier {
  private readonly http: HttpClient;
  private readonly sessionOf = memoize(
    ({ settings }: Endpoint) => new OAuth2Session(this.http, settings.oauth2!, settings.tls),
  );

  constructor(outbound: Config['outbound'], resolver = new NameResolver()) {
    this.http = new HttpClient(new Connector(outbound, resolver));
  }

  /** Never rejects. */
  async deliver(delivery: Delivery): Promise<DeliveryResult> {
    const { endpoint, nowMs } = delivery;
    const { kind, timeoutSeconds } = endpoint.settings;
    const startedAt = performance.now();
    try {
      const request = requestOf(delivery);
      const { response, error, token } = await this.send(endpoint, request, startedAt + timeoutSeconds * 1000);
      const attempt: Attempt = {
        startedAtMs: nowMs,
        durationMs: Math.round(performance.now() - startedAt),
        statusCode: response?.statusCode ?? null,
        error,
        excerpt: response?.body.length ? excerptOf(response.body, endpoint, token) : undefined,
        requestHash: kind === 'webhook' ? undefined : hash('sha256', request.body ?? request.path),
        expandedUrl: request.expandedUrl,
      };
      const verdict = error === undefined ? adapterOf(kind).judge(response, delivery) : tryAgain(response, nowMs);
      return { verdict, attempt };
    } catch (error) {
      if (error instanceof InvalidPayload) {
        return { verdict: { kind: 'permanent', reason: 'invalid_payload', detail: error.message } };
      }
      logger.error({ err: error, endpointId: endpoint.id, dispatchId: delivery.dispatchId }, 'An adapter failed');
      const attempt = { startedAtMs: nowMs, durationMs: 0, statusCode: null, error: 'internal error in Malote' };
      return { verdict: { kind: 'retry' }, attempt };
    }
  }

  /** Closes every connection. Requests still in flight end as failed attempts. */
  close(): Promise<void> {
    this.http.close();
    return Promise.resolve();
  }

  private send(endpoint: Endpoint, request: HttpRequest, deadline: number): Promise<HttpResult & { token?: string }> {
    const { destination } = targetOf(endpoint);
    if (!endpoint.settings.oauth2) return this.http.send(destination, request, deadline);
    return this.sessionOf(endpoint).send(request, deadline, (signed) => this.http.send(destination, signed, deadline));
  }
}
