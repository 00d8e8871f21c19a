import { Column, Entity, PrimaryColumn } from 'typeorm';
import { EVENT_STATUSES, type EventStatus } from '#domain/event-status.js';
import { ChoiceColumn, IdColumn } from './columns.js';

/** Longer than any text that the gateway accepts, and short enough for an index in any alphabet. */
export const INDEXED_TEXT = { length: 600, nullable: true };

/** What lists show of an event. Its facts may make the row before its record has come. */
@Entity('events')
export class EventRow {
  @IdColumn('wbh', { primary: true }) id!: string;
  @IdColumn('bus') merchantId!: string;
  @IdColumn('bus', { nullable: true }) platformId!: string | null;
  /** Whether its record has come. Until then it is in no list, and the header's columns are null. */
  @Column('boolean') isStored!: boolean;
  @Column('boolean') isRouted!: boolean;
  @Column('boolean') isErased!: boolean;
  @ChoiceColumn(EVENT_STATUSES) status!: EventStatus;
  /** How many endpoints it has each status for. */
  @Column('integer') pending!: number;
  @Column('integer') failed!: number;
  @Column('integer') delivered!: number;
  @Column('varchar', INDEXED_TEXT) type!: string;
  @Column('varchar', INDEXED_TEXT) resource!: string | null;
  @Column('varchar', INDEXED_TEXT) resourceId!: string | null;
  @Column('varchar', INDEXED_TEXT) idempotencyKey!: string | null;
  @Column('varchar', INDEXED_TEXT) subjectKey!: string | null;
  @Column('text', { nullable: true }) payloadHash!: string;
  @Column('text', { nullable: true }) schemaVersion!: string | null;
  @Column('bigint', { nullable: true }) occurredAtMs!: number | null;
  @Column('json', { nullable: true }) tags!: string[] | null;
}

/** Apart from the event's row, which is written again when its status changes. Erasure deletes it. */
@Entity('event_records')
export class EventRecordRow {
  @IdColumn('wbh', { primary: true }) eventId!: string;
  /** As it is in Kafka: the whole header, and the sealed payload. */
  @Column('bytea') record!: Buffer;
}

@Entity('event_tags')
export class EventTagRow {
  @IdColumn('wbh', { primary: true }) eventId!: string;
  @IdColumn('bus') merchantId!: string;
  @IdColumn('bus', { nullable: true }) platformId!: string | null;
  @PrimaryColumn('varchar', { length: INDEXED_TEXT.length }) tag!: string;
}
