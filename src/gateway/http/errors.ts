import { randomUUID } from 'node:crypto';
import type { Socket } from 'node:net';
import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException } from '@nestjs/common';
import type { ConnectionError, FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { invalid, notFound, Refusal } from '#domain/refusal.js';
import { envelopeOf, retryAfterSecondsOf } from '#runtime/error-envelope.js';
import { logger } from '#runtime/logger.js';
import { reportFailure } from '#runtime/loops.js';
import { isOutage } from '#store/outage.js';

export const databaseIsAway = (): Refusal =>
  new Refusal('unavailable', 'Postgres cannot be reached. Try again shortly.');

/** What the caller is told of an error, unless it is a fault of Malote's own. */
export function refusalOf(error: unknown, request: FastifyRequest): Refusal | undefined {
  if (error instanceof Refusal) return error;
  const status = error instanceof HttpException ? error.getStatus() : ((error as FastifyError)?.statusCode ?? 500);
  if (status === 404) return notFound('route');
  if (status === 413) return new Refusal('payloadTooLarge', `The body is over ${request.routeOptions.bodyLimit} bytes`);
  if (status === 415) return invalid('Content-Type', 'is malformed; send application/json');
  if (status < 500) return new Refusal('invalidParameters', (error as Error).message);
  if (!isOutage(error)) return undefined;
  reportFailure('a request that needs Postgres', error);
  return databaseIsAway();
}

export function answerError(error: unknown, request: FastifyRequest, reply: FastifyReply): void {
  const refusal = refusalOf(error, request);
  if (!refusal)
    logger.error({ err: error, requestId: request.id, route: request.routeOptions.url }, 'a request failed');
  // Too late for an envelope: a cut connection is what tells the caller that the answer is not whole.
  if (reply.raw.headersSent) return void reply.raw.destroy();

  const envelope = envelopeOf(refusal);
  const retryAfter = refusal && retryAfterSecondsOf(refusal);
  if (retryAfter) reply.header('retry-after', retryAfter);
  // Fastify would hang up on a body that it refuses, and a caller still sending it would never see why.
  if (refusal?.code === 'payloadTooLarge') reply.removeHeader('connection');
  reply.removeHeader('content-disposition').header('x-request-id', request.id).type('application/json');
  reply.code(envelope.error.statusCode).send(envelope);
}

@Catch()
export class AnswerErrors implements ExceptionFilter {
  catch(error: unknown, host: ArgumentsHost): void {
    const http = host.switchToHttp();
    answerError(error, http.getRequest(), http.getResponse());
  }
}

const CLIENT_ERRORS: Record<string, string> = {
  HPE_HEADER_OVERFLOW: 'The URL and headers are too long',
  ERR_HTTP_REQUEST_TIMEOUT: 'The request took too long to arrive',
};

/** For bytes that never became a request. */
export function answerClientError({ code }: ConnectionError, socket: Socket): void {
  if (socket.writable && code !== 'ECONNRESET') {
    const message = CLIENT_ERRORS[code] ?? `The request is not valid HTTP (${code})`;
    const body = JSON.stringify(envelopeOf(new Refusal('invalidParameters', message)));
    const headers = `content-type: application/json\r\ncontent-length: ${body.length}\r\nx-request-id: ${randomUUID()}`;
    socket.write(`HTTP/1.1 400 Bad Request\r\nconnection: close\r\n${headers}\r\n\r\n${body}`);
  }
  socket.destroy();
}
