import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { fastifyStatic } from '@fastify/static';
import type { FastifyInstance } from 'fastify';

const ROOT = fileURLToPath(new URL('../../console', import.meta.url));
const ASSETS = `${ROOT}/assets`;

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' data:",
  "font-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'self'",
  "frame-ancestors 'none'",
].join('; ');

const PAGE_HEADERS = {
  'content-security-policy': POLICY,
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
};

/** Serves the built console at `/`. */
export async function serveConsole(server: FastifyInstance): Promise<void> {
  if (!existsSync(ROOT)) return;
  await server.register(async (scope) => {
    await scope.register(fastifyStatic, {
      root: ROOT,
      wildcard: false,
      cacheControl: false,
      setHeaders(reply, path) {
        // An asset's name changes with its content.
        const caching = path.startsWith(ASSETS) ? 'public, max-age=31536000, immutable' : 'no-cache';
        reply.headers({ ...PAGE_HEADERS, 'cache-control': caching });
      },
    });
    // The console has routes of its own, which a browser may open directly.
    scope.get('/*', ({ url, headers }, reply) =>
      headers.accept?.includes('text/html') && !/^\/(v1|assets)\b/.test(url)
        ? reply.sendFile('index.html')
        : reply.callNotFound(),
    );
  });
}
