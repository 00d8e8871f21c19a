import { finished, type Readable } from 'node:stream';
import { Controller, Get, Query, Res } from '@nestjs/common';
import { ApiExtraModels, ApiOkResponse, ApiTags, getSchemaPath } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { logger } from '#runtime/logger.js';
import { Caller } from '../auth/caller.js';
import { Scope } from '../auth/scope.js';
import { Operation } from '../http/operation.js';
import { ExportedDispatch, ExportQuery } from './export.dto.js';
import { Exports } from './exports.js';
import { FORMATS } from './formats.js';

const STALLED_AFTER_MS = 300_000;

@ApiTags('Dispatches')
@ApiExtraModels(ExportedDispatch)
@Controller('v1/webhooks/dispatches')
export class ExportController {
  constructor(private readonly exports: Exports) {}

  @Get('export')
  @Scope('read')
  @ApiOkResponse({
    content: {
      'text/csv': { schema: { type: 'string' }, example: FORMATS.csv.head(false) },
      'application/x-ndjson': {
        schema: { type: 'string', description: `Each line is an object as in ${getSchemaPath(ExportedDispatch)}` },
      },
    },
  })
  @Operation('Export the audit trail as CSV or JSON Lines', {
    description:
      'Streamed, and of any length. If it fails midway the connection is cut, so a whole answer has every line.',
  })
  async exportDispatches(
    @Caller() { merchant }: Caller,
    @Query() query: ExportQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Readable> {
    const { format = 'csv' } = query;
    const stream = await this.exports.stream(merchant.id, query, FORMATS[format]);
    stream.on('error', (err) => logger.warn({ err, requestId: reply.request.id }, 'an export was cut short'));
    // Fastify would read the whole of it for a HEAD request, or for a caller who has already left.
    finished(reply.raw.setTimeout(STALLED_AFTER_MS), () => stream.destroy());
    reply.type(FORMATS[format].contentType).headers({
      'content-disposition': `attachment; filename="dispatches.${format}"`,
      'cache-control': 'no-store',
      'x-content-type-options': 'nosniff',
    });
    return stream;
  }
}
