import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { fastify, type FastifyInstance } from 'fastify';
import { invalid } from '#domain/refusal.js';
import type { Config } from '#runtime/config.js';
import { answerClientError, answerError } from './errors.js';
import { parseBody } from './json-body.js';

/** For every body but an event's. */
const BODY_BYTES = 256 * 1024;
const REQUEST_TIMEOUT_MS = 60_000;
const DRAIN_PATIENCE_MS = 20_000;
// Longer than any field allows, so that a long id is refused by name.
const PATH_PARAMETER_LENGTH = 16_384;
const REQUEST_ID = /^[\w.:=+/-]{1,128}$/;

function requestIdOf({ headers }: IncomingMessage): string {
  const given = headers['x-request-id'];
  return typeof given === 'string' && REQUEST_ID.test(given) ? given : randomUUID();
}

function urlProblem(url: string): string | undefined {
  if (!url.includes('%')) return undefined;
  try {
    return decodeURIComponent(url).includes('\0') ? 'must not contain a NUL character' : undefined;
  } catch {
    return 'must be percent-encoded UTF-8; write a percent sign as %25';
  }
}

/** Fastify, with what holds for every route. */
export function createServer({ limits }: Config): FastifyInstance {
  const server = fastify({
    bodyLimit: BODY_BYTES,
    requestTimeout: REQUEST_TIMEOUT_MS,
    genReqId: requestIdOf,
    frameworkErrors: (error, request, reply) => {
      const problem = urlProblem(request.url);
      answerError(problem ? invalid('url', problem) : error, request, reply);
    },
    clientErrorHandler: answerClientError,
    // A request that arrives on an open connection while the gateway drains is served like any other.
    return503OnClosing: false,
    routerOptions: { maxParamLength: PATH_PARAMETER_LENGTH, ignoreTrailingSlash: true },
  });

  server.addHook('onRequest', (request, reply, done) => {
    reply.header('x-request-id', request.id);
    const problem = urlProblem(request.url);
    done(problem ? invalid('url', problem) : undefined);
  });

  server.addHook('onRoute', (route) => {
    if (route.config?.carriesEvent) route.bodyLimit = limits.payloadBytes + BODY_BYTES;
  });

  // Every body is JSON, whatever it is labelled: `curl -d` calls it a form.
  server.removeAllContentTypeParsers();
  server.addContentTypeParser<Buffer>('*', { parseAs: 'buffer' }, (request, body, done) => {
    if (request.routeOptions.config.carriesEvent) return done(null, body);
    try {
      done(null, request.is404 ? undefined : parseBody(body, limits.payloadDepth));
    } catch (error) {
      done(error as Error);
    }
  });
  return server;
}

/** Resolves when every request under way has been answered, or has had its time. */
export async function drain(server: FastifyInstance): Promise<void> {
  // Node closes only the connections that are idle at first; the others would stay open after their answer.
  const sweep = setInterval(() => server.server.closeIdleConnections(), 250);
  const cut = setTimeout(() => server.server.closeAllConnections(), DRAIN_PATIENCE_MS);
  await server.close();
  clearInterval(sweep);
  clearTimeout(cut);
}
