import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Caller } from '../auth/caller.js';
import { Scope } from '../auth/scope.js';
import { Call } from '../http/call.js';
import { Operation } from '../http/operation.js';
import { NewReplay, Replay, ReplayList, ReplayQuery } from './replay.dto.js';
import { Replays } from './replays.js';

const QUEUED_GO_ON = 'Dispatches that it has already queued go on. A finished replay stays as it is.';

@ApiTags('Replays')
@Controller('v1/webhooks/replays')
export class ReplaysController {
  constructor(private readonly replays: Replays) {}

  @Post()
  @Scope('resend')
  @Operation('Send a range of history again, oldest first', {
    description:
      'A replay by `status` goes only to the endpoints for which the event has that status, and none goes where a ' +
      'dispatch is unfinished. Subscriptions, filters and eligibility always apply.',
    status: 202,
    returns: Replay,
    errors: ['notFound'],
  })
  createReplay(@Caller() { merchant }: Caller, @Body() body: NewReplay): Promise<Replay> {
    return this.replays.create(merchant, body);
  }

  @Get()
  @Scope('read')
  @Operation('List replays', { returns: ReplayList })
  listReplays(@Call() call: Call, @Caller() { merchant }: Caller, @Query() query: ReplayQuery): Promise<ReplayList> {
    return this.replays.list(call, merchant, query);
  }

  @Get(':id')
  @Scope('read')
  @Operation('Follow a replay', { returns: Replay })
  getReplay(@Caller() { merchant }: Caller, @Param('id') id: string): Promise<Replay> {
    return this.replays.one(merchant, id);
  }

  @Post(':id/pause')
  @Scope('resend')
  @Operation('Pause a replay', { description: QUEUED_GO_ON, returns: Replay })
  pauseReplay(@Caller() { merchant }: Caller, @Param('id') id: string): Promise<Replay> {
    return this.replays.setStatus(merchant, id, 'paused');
  }

  @Post(':id/resume')
  @Scope('resend')
  @Operation('Resume a paused replay', { returns: Replay })
  resumeReplay(@Caller() { merchant }: Caller, @Param('id') id: string): Promise<Replay> {
    return this.replays.setStatus(merchant, id, 'running');
  }

  @Post(':id/cancel')
  @Scope('resend')
  @Operation('Cancel a replay for good', { description: QUEUED_GO_ON, returns: Replay })
  cancelReplay(@Caller() { merchant }: Caller, @Param('id') id: string): Promise<Replay> {
    return this.replays.setStatus(merchant, id, 'canceled');
  }
}
