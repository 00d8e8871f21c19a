import { Column, Entity } from 'typeorm';
import {
  type ConsentCheck,
  DEAD_LETTER_REASONS,
  DISPATCH_STATUSES,
  type DispatchStatus,
  SUPPRESSION_REASONS,
  type Trigger,
  TRIGGERS,
} from '#domain/dispatch.js';
import { EVENT_STATUSES, type EventStatus } from '#domain/event-status.js';
import { ChoiceColumn, IdColumn } from './columns.js';
import { INDEXED_TEXT } from './event.entity.js';

export const REASONS = [...DEAD_LETTER_REASONS, ...SUPPRESSION_REASONS] as const;
export type Reason = (typeof REASONS)[number];

export interface StoredAttempt {
  number: number;
  atMs: number;
  durationMs: number;
  statusCode: number | null;
  endpointVersion: number;
  error?: string;
  requestHash?: string;
  sealedExcerpt?: string;
  sealedUrl?: string;
}

/** Times in `…AfterMs` count from the making of the dispatch, which its id tells. */
@Entity('dispatches')
export class DispatchRow {
  @IdColumn('wdi', { primary: true }) id!: string;
  @IdColumn('wbh') eventId!: string;
  @IdColumn('wbe') endpointId!: string;
  @IdColumn('bus') merchantId!: string;
  @IdColumn('bus', { nullable: true }) platformId!: string | null;
  @IdColumn('rpl', { nullable: true }) replayId!: string | null;
  /** Its status, reason and response status in one number; see `outcomeCodeOf`. */
  @Column('integer') outcomeCode!: number;
  /** Set on the one dispatch that gives its event's status for this endpoint. */
  @ChoiceColumn(EVENT_STATUSES, { nullable: true }) eventStatus!: EventStatus | null;
  @ChoiceColumn(TRIGGERS) trigger!: Trigger;
  @ChoiceColumn(DISPATCH_STATUSES) status!: DispatchStatus;
  @ChoiceColumn(REASONS, { nullable: true }) reason!: Reason | null;
  /** The attempt that the status came from, or 0. */
  @Column('integer') decidedByAttempt!: number;
  @Column('bigint') decidedAfterMs!: number;
  /** Its latest fact, which `kind` and `endpoint` are from. */
  @Column('bigint') updatedAfterMs!: number;
  @Column('bigint', { nullable: true }) nextAttemptAtMs!: number | null;
  @Column('bigint', { nullable: true }) lastAttemptAtMs!: number | null;
  @Column('integer') attempts!: number;
  @Column('integer', { nullable: true }) responseTime!: number | null;
  @Column('smallint', { nullable: true }) responseStatusCode!: number | null;
  @Column('varchar', INDEXED_TEXT) requestId!: string | null;
  @Column('varchar', INDEXED_TEXT) eventType!: string;
  @Column('varchar', { length: 50 }) kind!: string;
  @Column('text') endpoint!: string;
  @Column('text', { nullable: true }) detail!: string | null;
  @Column('json', { nullable: true }) consent!: ConsentCheck | null;
  /** One for each attempt number, in order. */
  @Column('json') history!: StoredAttempt[];
}
