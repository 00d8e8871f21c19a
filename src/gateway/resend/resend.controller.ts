import { Controller, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Caller } from '../auth/caller.js';
import { Scope } from '../auth/scope.js';
import { link, merchantBlock } from '../http/blocks.js';
import { Call } from '../http/call.js';
import { Operation } from '../http/operation.js';
import { ResendQuery, ResendReceipt } from './resend.dto.js';
import { Resends } from './resends.js';

const EVENTS_PATH = '/v1/webhooks/events';

@ApiTags('Events')
@Controller(EVENTS_PATH)
export class ResendController {
  constructor(private readonly resends: Resends) {}

  @Post(':id')
  @Scope('resend')
  @Operation('Send an event again', {
    description: 'Makes a new dispatch for each endpoint subscribed now. The answer means accepted, not delivered.',
    returns: ResendReceipt,
    errors: ['payloadErased'],
  })
  async resendEvent(
    @Caller() { merchant }: Caller,
    @Call() call: Call,
    @Param('id') id: string,
    @Query() { endpointId }: ResendQuery,
  ): Promise<ResendReceipt> {
    return {
      id,
      sended: await this.resends.request({ merchant, eventId: id, endpointId, requestId: call.requestId }),
      merchant: merchantBlock(merchant),
      _links: {
        self: link(call, 'POST', `${EVENTS_PATH}/${id}`, 'Resend webhook event.'),
        list: link(call, 'GET', EVENTS_PATH, 'List all webhook events.'),
      },
    };
  }
}
