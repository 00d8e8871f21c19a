import type { FastifyInstance, FastifyReply } from 'fastify';
import { AggregatorRegistry } from 'prom-client';
import { Refusal } from '#domain/refusal.js';
import { envelopeOf } from '#runtime/error-envelope.js';
import { isSameKey, presentedKey } from '#runtime/presented-key.js';
import { survey } from './survey.js';

export async function problemsOf(threads: string[]): Promise<string[]> {
  const answers = await survey('problems', threads);
  return threads.flatMap((thread) =>
    (answers.get(thread) ?? ['not answering']).map((problem) => `${thread}: ${problem}`),
  );
}

function refuse(reply: FastifyReply, refusal: Refusal): FastifyReply {
  const envelope = envelopeOf(refusal);
  return reply.code(envelope.error.statusCode).send(envelope);
}

/** `/healthz`, `/readyz` and `/metrics`, for all the threads of this process. */
export function serveProbes(server: FastifyInstance, threads: string[], adminKey: string): void {
  server.get('/healthz', () => ({ status: 'ok' }));

  server.get('/readyz', async (_request, reply) => {
    const problems = await problemsOf(threads);
    if (problems.length === 0) return { status: 'ready' };
    return refuse(reply.header('retry-after', 1), new Refusal('unavailable', `Not ready. ${problems.join('; ')}`));
  });

  server.get('/metrics', async (request, reply) => {
    if (!isSameKey(presentedKey(request.headers), adminKey))
      return refuse(reply, new Refusal('unauthorized', 'Metrics need the admin key'));
    const registry = AggregatorRegistry.aggregate([...(await survey('metrics', threads)).values()]);
    return reply.type(registry.contentType).send(await registry.metrics());
  });
}
