import { RouteConfig } from '@nestjs/platform-fastify';
import { FASTIFY_ROUTE_CONFIG_METADATA } from '@nestjs/platform-fastify/constants.js';

declare module 'fastify' {
  interface FastifyContextConfig {
    carriesEvent?: boolean;
  }
}

/** The body stays bytes, and may be as large as an event. It adds to the route's `Scope`, so it is written above it. */
export const CarriesEvent = (): MethodDecorator => (target, name, descriptor) => {
  const config = Reflect.getMetadata(FASTIFY_ROUTE_CONFIG_METADATA, descriptor.value as object) as object;
  return RouteConfig({ ...config, carriesEvent: true })(target, name, descriptor);
};
