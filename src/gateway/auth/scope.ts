import { applyDecorators } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import { ApiExtension } from '@nestjs/swagger';
import type { Scope as ScopeName } from '#domain/account.js';

export interface Access {
  scope: ScopeName | 'any';
  /** The admin key may call it as itself. */
  orAdmin?: boolean;
}

declare module 'fastify' {
  interface FastifyContextConfig {
    access?: Access;
  }
}

export const SCOPE_EXTENSION = 'x-scope';

/** The scope that a handler needs. The gateway does not start with a `/v1` route that names none. */
export const Scope = (scope: Access['scope'], options: Omit<Access, 'scope'> = {}): MethodDecorator =>
  applyDecorators(RouteConfig({ access: { scope, ...options } }), ApiExtension(SCOPE_EXTENSION, scope));
