import { Controller, Get, Param, Query, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Caller } from '../auth/caller.js';
import { Scope } from '../auth/scope.js';
import { Call } from '../http/call.js';
import { Operation } from '../http/operation.js';
import { AnalyticsReads } from './analytics-reads.js';
import { Analytics, AnalyticsQuery } from './analytics.dto.js';
import { DispatchReads } from './dispatch-reads.js';
import { DispatchDetail, DispatchList } from './dispatch.dto.js';
import { EventReads } from './event-reads.js';
import { EventDetail, EventList } from './event.dto.js';
import { DispatchListQuery, EventListQuery, SubAccountsQuery } from './filters.js';

@ApiTags('Events')
@Controller('v1/webhooks/events')
export class EventReadsController {
  constructor(private readonly events: EventReads) {}

  @Get()
  @Scope('read')
  @Operation('List events, each with its dispatches', { returns: EventList })
  listEvents(@Call() call: Call, @Caller() caller: Caller, @Query() query: EventListQuery): Promise<EventList> {
    return this.events.list(call, caller, query);
  }

  @Get(':eventId')
  @Scope('read')
  @Operation('Read an event, with its payload', { returns: EventDetail })
  async getEvent(
    @Call() call: Call,
    @Caller() caller: Caller,
    @Param('eventId') eventId: string,
    @Query() query: SubAccountsQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Buffer> {
    const json = await this.events.one(call, caller, eventId, query);
    reply.type('application/json; charset=utf-8');
    return json;
  }
}

@ApiTags('Dispatches')
@Controller('v1/webhooks/dispatches')
export class DispatchReadsController {
  constructor(
    private readonly dispatches: DispatchReads,
    private readonly analytics: AnalyticsReads,
  ) {}

  @Get()
  @Scope('read')
  @Operation('List dispatches: the audit trail', { returns: DispatchList })
  listDispatches(
    @Call() call: Call,
    @Caller() caller: Caller,
    @Query() query: DispatchListQuery,
  ): Promise<DispatchList> {
    return this.dispatches.list(call, caller, query);
  }

  @Get('analytics')
  @Scope('read')
  @Operation('Count dispatches by when they were made, leaving out tests', { returns: Analytics })
  getAnalytics(@Call() call: Call, @Caller() caller: Caller, @Query() query: AnalyticsQuery): Promise<Analytics> {
    return this.analytics.report(call, caller, query);
  }

  @Get(':dispatchId')
  @Scope('read')
  @Operation('Read a dispatch, with its attempts', { returns: DispatchDetail })
  getDispatch(
    @Call() call: Call,
    @Caller() caller: Caller,
    @Param('dispatchId') dispatchId: string,
    @Query() query: SubAccountsQuery,
  ): Promise<DispatchDetail> {
    return this.dispatches.one(call, caller, dispatchId, query);
  }
}
