import type { IncomingHttpHeaders } from 'node:http';
import { Injectable } from '@nestjs/common';
import type { FastifyInstance, FastifyRequest, onRequestHookHandler } from 'fastify';
import { SCOPES } from '#domain/account.js';
import { Refusal } from '#domain/refusal.js';
import { Config } from '#runtime/config.js';
import { isSameKey, presentedKey } from '#runtime/presented-key.js';
import { AccountCache } from '#store/accounts/account-cache.js';
import { Settings } from '#store/settings/settings.js';
import { type Caller, requireScope } from './caller.js';
import { RateLimiter } from './rate-limiter.js';
import type { Access } from './scope.js';

type Identity = Caller | 'admin' | Refusal;

/** Decides who is calling, from memory, and before any of the body is read. */
@Injectable()
export class Authenticator {
  private readonly reads: RateLimiter;

  constructor(
    private readonly config: Config,
    private readonly accounts: AccountCache,
    private readonly settings: Settings,
  ) {
    this.reads = new RateLimiter(config.limits.readsPerSecond, 1000, 'reads a second');
  }

  /** Guards each route that is added from now on. */
  guard(server: FastifyInstance): void {
    server.decorateRequest('caller', undefined);
    server.addHook('onRoute', (route) => {
      const access = route.config?.access;
      if (access) route.onRequest = [this.hookFor(access), ...[route.onRequest ?? []].flat()];
      else if (route.url.startsWith('/v1')) throw new Error(`${route.url} names no scope`);
    });
  }

  private hookFor(access: Access): onRequestHookHandler {
    return (request, _reply, done) => {
      const identity = this.identify(request.headers);
      if (!(identity instanceof Refusal)) return done(this.admit(request, identity, access));
      // The key or the sub-account may have been made a moment ago, through another gateway.
      void this.settings
        .refreshIfReachable()
        .then(() => done(this.admit(request, this.identify(request.headers), access)));
    };
  }

  private identify(headers: IncomingHttpHeaders): Identity {
    const apiKey = presentedKey(headers);
    if (!apiKey) return new Refusal('unauthorized', 'Send a key in SelectKey, or as Authorization: Bearer');
    const actingId = (headers['x-selectwin-account'] as string | undefined) || undefined;

    const key = this.accounts.key(apiKey);
    const owner = key && this.accounts.merchant(key.merchantId);
    if (owner) {
      const merchant = actingId ? this.accounts.within(owner, actingId) : owner;
      return merchant ? { merchant, scopes: key.scopes, expiresAtMs: key.expiresAt?.getTime() } : noSuchAccount();
    }
    if (!isSameKey(apiKey, this.config.adminKey)) {
      return new Refusal('unauthorized', 'The key is unknown, revoked or expired');
    }
    if (!actingId) return 'admin';
    const merchant = this.accounts.merchant(actingId);
    return merchant ? { merchant, scopes: SCOPES } : noSuchAccount();
  }

  /** Gives the refusal, if there is one. */
  private admit(request: FastifyRequest, identity: Identity, { scope, orAdmin }: Access): Refusal | undefined {
    if (identity instanceof Refusal) return identity;
    if (identity === 'admin') {
      if (orAdmin) return undefined;
      return new Refusal('forbidden', "Use a merchant's key, or name a merchant in X-Selectwin-Account");
    }
    try {
      if (scope !== 'any') requireScope(identity, scope);
      if (scope === 'read' && request.method !== 'POST') this.reads.take(identity.merchant.id);
      request.caller = identity;
      return undefined;
    } catch (refusal) {
      return refusal as Refusal;
    }
  }
}

const noSuchAccount = (): Refusal =>
  new Refusal('actingAccountInvalid', 'X-Selectwin-Account names no merchant that this key may act as');
