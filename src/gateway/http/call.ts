import { createParamDecorator } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { Merchant } from '#domain/account.js';

declare module 'fastify' {
  interface FastifyInstance {
    publicUrl: string | undefined;
  }
}

/** What an answer may need to know of its request. */
export interface Call {
  requestId: string;
  /** Where callers reach the gateway, without a final slash. */
  origin: string;
  /** The path and the query. */
  url: string;
  /** Absent for the admin key, unless it acts as one. */
  merchant?: Merchant;
}

export const Call = createParamDecorator((_data: unknown, context): Call => {
  const { id, server, headers, host, url, caller } = context.switchToHttp().getRequest<FastifyRequest>();
  const scheme = headers['x-forwarded-proto'] === 'https' ? 'https' : 'http';
  return { requestId: id, origin: server.publicUrl ?? `${scheme}://${host}`, url, merchant: caller?.merchant };
});
