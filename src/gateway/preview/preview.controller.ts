import { Body, Controller, Param, Post } from '@nestjs/common';
import { ApiBody, ApiTags } from '@nestjs/swagger';
import { Config } from '#runtime/config.js';
import { Caller } from '../auth/caller.js';
import { Scope } from '../auth/scope.js';
import { CarriesEvent } from '../http/carries-event.js';
import { Operation } from '../http/operation.js';
import { Preview, QUESTION_SCHEMA } from './preview.dto.js';
import { Previews } from './previews.js';
import { readQuestion } from './read-question.js';

@ApiTags('Endpoints')
@Controller('/v1/webhooks/endpoints')
export class PreviewController {
  constructor(
    private readonly config: Config,
    private readonly previews: Previews,
  ) {}

  @Post(':id/preview')
  @CarriesEvent()
  @Scope('payloads')
  @Operation('Show what this endpoint would get for an event, or why it got nothing', {
    description:
      'Takes a publish body as `event`, or the id of a stored event as `eventId`. Nothing is sent or stored.',
    returns: Preview,
    errors: ['payloadErased'],
  })
  @ApiBody({ schema: QUESTION_SCHEMA })
  previewEvent(@Caller() { merchant }: Caller, @Param('id') id: string, @Body() body: unknown): Promise<Preview> {
    return this.previews.of(merchant, id, readQuestion(body as Buffer | undefined, this.config.limits));
  }
}
