import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import { timeOf } from '#domain/ids.js';
import { isoTime } from '#domain/time.js';
import { type StatusCounts, totalOf } from '#store/read-model/backlog.js';
import { REPLAY_STATUSES, type ReplayRow, type ReplayStatus } from '#store/replays/replay.entity.js';
import { choice, decimal, flag, listOf, objectOf, Optional, Parameter, text, trimmed } from '../http/fields.js';
import { ListOf } from '../lists/list-envelope.js';
import { ListQuery } from '../lists/list-query.js';
import { EventFilterQuery } from '../reads/filters.js';
import { ApiChoice, ApiId, ApiTime, ApiWhole } from '../reads/properties.js';

const nullable = true;
const FILTER_EXAMPLE = { status: ['failed', 'suppressed'], daterangegte: '2026-03-01' };

@ApiSchema({ description: "The event list's filters" })
export class ReplayFilter extends EventFilterQuery {}

export class NewReplay {
  /** Checked apart, as parameters are: its names ignore letter case. */
  @Optional(
    { ...objectOf(), schema: { type: ReplayFilter } },
    { description: 'Required without `endpointId`; `{}` is every event', example: FILTER_EXAMPLE },
  )
  filter?: object;
  @Optional(trimmed(text()), { description: 'Only this endpoint, which then also gets events older than itself' })
  endpointId?: string;
  @Optional(decimal(0.01, 1_000_000), { description: 'Events a second. Without it, as fast as they are delivered.' })
  ratePerSecond?: number;
  @Optional(flag, { description: 'Only count the events that match', default: false }) dryRun?: boolean;
}

export class ReplayQuery extends ListQuery {
  @Parameter(listOf(choice(REPLAY_STATUSES), 1, 20)) status?: ReplayStatus[];
}

export class Replay {
  @ApiId('rpl', { nullable, description: 'Null for a dry run, which is not kept' }) id!: string | null;
  @ApiChoice(REPLAY_STATUSES, { description: '`completed` once every dispatch is final' }) status!: ReplayStatus;
  @ApiProperty({ example: false }) dryRun!: boolean;
  @ApiProperty({ type: ReplayFilter, example: FILTER_EXAMPLE }) filter!: object;
  @ApiId('wbe', { nullable }) endpointId!: string | null;
  @ApiProperty({ type: Number, nullable, example: 100 }) ratePerSecond!: number | null;
  @ApiWhole(5000, { description: 'Events that match the filter' }) matched!: number;
  @ApiWhole(3000, { description: 'Those of them that it has been through' }) processed!: number;
  @ApiWhole(3000, { description: 'Dispatches made so far, finished or not' }) queued!: number;
  @ApiWhole(2890) delivered!: number;
  @ApiWhole(4) deadLetter!: number;
  @ApiWhole(6) suppressed!: number;
  @ApiTime() createdAt!: string;
  @ApiTime({ nullable, description: 'When it was completed or canceled' }) finishedAt!: string | null;
}

export class ReplayList extends ListOf(Replay) {}

export function replayView(row: ReplayRow, counts: StatusCounts): Replay {
  const { id, status, request, place, finishedAt } = row;
  // The count is taken on creation, when the newest events may not have reached the read model.
  const matched = Math.max(row.matched, place.processed);
  return {
    id,
    status,
    dryRun: false,
    filter: request.filter,
    endpointId: request.endpointId ?? null,
    ratePerSecond: request.ratePerSecond ?? null,
    matched,
    processed: place.isAtEnd ? matched : place.processed,
    queued: Math.max(place.queued, totalOf(counts)),
    delivered: counts.delivered,
    deadLetter: counts.dead_letter,
    suppressed: counts.suppressed,
    createdAt: isoTime(timeOf(id)),
    finishedAt: finishedAt?.toISOString() ?? null,
  };
}
