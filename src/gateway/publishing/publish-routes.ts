import type { IncomingHttpHeaders } from 'node:http';
import { Injectable } from '@nestjs/common';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { timeOf } from '#domain/ids.js';
import { invalid } from '#domain/refusal.js';
import { isoTime } from '#domain/time.js';
import { Config } from '#runtime/config.js';
import { answerError, refusalOf } from '../http/errors.js';
import { idempotencyKey } from './event-schema.js';
import { Intake } from './intake.js';
import { PublishMetrics } from './metrics.js';
import { Publisher } from './publisher.js';
import { ENVELOPE_BYTES, readBatch, readEvent, type Submission } from './read-events.js';

export const PUBLISH_PATH = '/v1/webhooks/events';
export const BATCH_PATH = '/v1/webhooks/events/batch';

const HELD_BYTES = 256 * 1024 * 1024;

interface Route {
  path: string;
  maxBytes: number;
  metrics: PublishMetrics;
  read(body: Buffer, headerKey: string | undefined): Submission[];
  /** Ids and types hold nothing that JSON would escape. */
  answer(ids: string[], submissions: Submission[]): string;
}

function idempotencyKeyIn(headers: IncomingHttpHeaders): string | undefined {
  const { 'idempotency-key': plain, 'x-idempotency-key': prefixed = plain } = headers;
  if (prefixed === undefined) return undefined;
  if (prefixed !== (plain ?? prefixed)) throw invalid('Idempotency-Key', 'differs from X-Idempotency-Key');
  // Node reads headers as Latin-1; a key must be the same in a header as in a body.
  const key = Buffer.from(prefixed as string, 'latin1').toString();
  if (!idempotencyKey.accepts(key)) throw invalid('Idempotency-Key', `must be ${idempotencyKey.expected}`);
  if (key.includes('\ufffd')) throw invalid('Idempotency-Key', 'must be ASCII or UTF-8');
  return key;
}

/** The hot path: served by Fastify alone, since Nest's pipeline would cost as much as the work does. */
@Injectable()
export class PublishRoutes {
  private readonly intake: Intake;
  private readonly routes: Route[];

  constructor(
    { limits }: Config,
    private readonly publisher: Publisher,
  ) {
    this.intake = new Intake(Math.max(HELD_BYTES, 4 * limits.batchBytes, 4 * limits.payloadBytes));
    this.routes = [
      {
        path: PUBLISH_PATH,
        maxBytes: limits.payloadBytes + ENVELOPE_BYTES,
        metrics: new PublishMetrics('single'),
        read(body, headerKey) {
          const submission = readEvent(body, limits);
          if (headerKey !== undefined && (submission.fields.idempotencyKey ??= headerKey) !== headerKey) {
            throw invalid('idempotencyKey', 'differs from the Idempotency-Key header');
          }
          return [submission];
        },
        answer: ([id], [submission]) =>
          `{"id":"${id}","type":"${submission!.fields.type}","createdAt":"${isoTime(timeOf(id!))}"}`,
      },
      {
        path: BATCH_PATH,
        maxBytes: limits.batchBytes,
        metrics: new PublishMetrics('batch'),
        read(body, headerKey) {
          const submissions = readBatch(body, limits);
          if (headerKey !== undefined) {
            submissions.forEach(({ fields }, index) => (fields.idempotencyKey ??= `${headerKey}:${index}`));
          }
          return submissions;
        },
        answer: (ids) => `{"data":[{"id":"${ids.join('"},{"id":"')}"}]}`,
      },
    ];
  }

  async serve(server: FastifyInstance): Promise<void> {
    await server.register((scope, _options, done) => {
      scope.removeAllContentTypeParsers();
      scope.addContentTypeParser('*', (_request, _body, leaveUnread) => leaveUnread(null));
      for (const route of this.routes) {
        scope.post(route.path, {
          config: { access: { scope: 'publish' } },
          handler: (request, reply) => void this.publish(route, request, reply),
          errorHandler: (error, request, reply) => this.refuse(route, error, request, reply),
        });
      }
      done();
    });
  }

  private async publish(route: Route, request: FastifyRequest, reply: FastifyReply): Promise<void> {
    const { merchant } = request.caller!;
    let heldBytes = 0;
    try {
      const body = await this.intake.read(request.raw, merchant.id, route.maxBytes);
      heldBytes = body.length;
      const startedAtMs = performance.now();
      const submissions = route.read(body, idempotencyKeyIn(request.raw.headers));
      const learning = this.publisher.learnMerchantsOf(submissions);
      if (learning) await learning;
      const ids = await this.publisher.publishAll(submissions.map((one) => this.publisher.prepare(merchant, one)));
      route.metrics.accepted(ids.length, startedAtMs);
      reply.code(202).type('application/json; charset=utf-8').send(route.answer(ids, submissions));
    } catch (error) {
      this.refuse(route, error, request, reply);
    } finally {
      this.intake.release(merchant.id, heldBytes);
    }
  }

  private refuse({ metrics }: Route, error: unknown, request: FastifyRequest, reply: FastifyReply): void {
    const refusal = refusalOf(error, request);
    metrics.refused(refusal?.code ?? 'serverError');
    answerError(refusal ?? error, request, reply);
  }
}
