import { createParamDecorator } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { Merchant, Scope } from '#domain/account.js';
import { Refusal } from '#domain/refusal.js';

/** Who a request speaks for. */
export interface Caller {
  merchant: Merchant;
  scopes: readonly Scope[];
  /** When the key stops working, if it ever does. */
  expiresAtMs?: number;
}

declare module 'fastify' {
  interface FastifyRequest {
    caller: Caller | undefined;
  }
}

/** Undefined only for the admin key, on a route that allows it. */
export const Caller = createParamDecorator(
  (_data: unknown, context) => context.switchToHttp().getRequest<FastifyRequest>().caller,
);

export function requireScope({ scopes }: Caller, scope: Scope): void {
  if (!scopes.includes(scope)) throw new Refusal('forbidden', `This needs a key with the ${scope} scope`);
}
