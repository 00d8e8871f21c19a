import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import type { Reason } from '#store/read-model/dispatch.entity.js';
import { ApiLinks, type Links, MerchantBlock } from '../http/blocks.js';
import { choice, Parameter } from '../http/fields.js';
import { time } from '../http/times.js';
import { EndpointQuery } from './filters.js';
import { ApiChoice, ApiText, ApiTime, ApiWhole } from './properties.js';

const INTERVALS = ['day', 'hour', 'week', 'month'] as const;
const GROUPINGS = ['endpoint', 'kind', 'type'] as const;
export type Interval = (typeof INTERVALS)[number];
export type Grouping = (typeof GROUPINGS)[number];

const nullable = true;

export class AnalyticsQuery extends EndpointQuery {
  @Parameter(time, { description: 'From this time or day. By default, the last 30 days.' }) initdate?: string;
  @Parameter(time, { description: 'Up to this time, or to the end of this day. By default, today.' }) enddate?: string;
  @Parameter(choice(INTERVALS), { default: 'day', description: 'In UTC; weeks begin on Monday' }) interval?: Interval;
  @Parameter(choice(GROUPINGS)) groupby?: Grouping;
}

@ApiSchema({ description: 'In milliseconds, within 5%; null when there is nothing to go by' })
export class Percentiles {
  @ApiWhole(38, { nullable }) p50!: number | null;
  @ApiWhole(117, { nullable }) p90!: number | null;
  @ApiWhole(166, { nullable }) p95!: number | null;
  @ApiWhole(724, { nullable }) p99!: number | null;
}

export class StatusCounts {
  @ApiWhole(2) pending!: number;
  @ApiWhole(3) retry_wait!: number;
  @ApiWhole(980) delivered!: number;
  @ApiWhole(20) dead_letter!: number;
  @ApiWhole(15) suppressed!: number;
}

export class DispatchFigures {
  @ApiWhole(1020) total!: number;
  @ApiProperty() byStatus!: StatusCounts;
  @ApiProperty({
    type: 'object',
    additionalProperties: { type: 'integer' },
    selfRequired: true,
    description: 'The reasons that occur',
    example: { attempts_exhausted: 20, consent_missing: 5, preserved_natively: 10 },
  })
  byReason!: Partial<Record<Reason, number>>;
  @ApiWhole(10, { description: 'Those of the suppressed that Google already has. They are no loss.' })
  preservedNatively!: number;
  @ApiProperty({ type: Number, nullable, example: 0.98, description: 'Delivered ÷ (delivered + dead letters)' })
  successRate!: number | null;
  @ApiProperty({ description: "Of each dispatch's last attempt" }) responseTime!: Percentiles;
  @ApiProperty({ description: 'From accepting the event, or its resend or replay, until delivery' })
  acceptedToDelivered!: Percentiles;
}

export class PeriodFigures extends DispatchFigures {
  @ApiTime() start!: string;
}

export class GroupFigures extends DispatchFigures {
  @ApiText('order.paid', { description: "The endpoint's id, the kind or the type" }) key!: string;
  @ApiProperty({ type: [PeriodFigures] }) series!: PeriodFigures[];
}

export class Analytics {
  @ApiTime({ description: 'The first moment counted' }) initDate!: string;
  @ApiTime({ description: 'The last moment counted' }) endDate!: string;
  @ApiChoice(INTERVALS) interval!: Interval;
  @ApiChoice(GROUPINGS, { nullable }) groupBy!: Grouping | null;
  @ApiProperty() totals!: DispatchFigures;
  @ApiProperty({ type: [PeriodFigures], description: 'The periods that have dispatches, oldest first' })
  series!: PeriodFigures[];
  @ApiProperty({ type: [GroupFigures], description: 'Largest first; empty without `groupby`' }) groups!: GroupFigures[];
  @ApiProperty() merchant!: MerchantBlock;
  @ApiLinks() _links!: Links;
}
