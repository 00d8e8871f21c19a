import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { StatusCounts } from '../read-model/backlog.js';
import type { EventFilter } from '../read-model/find-events.js';

export const REPLAY_STATUSES = ['running', 'paused', 'canceled', 'completed'] as const;
export type ReplayStatus = (typeof REPLAY_STATUSES)[number];

/** As the caller gave it. */
export interface ReplayRequest {
  filter: object;
  endpointId?: string;
  ratePerSecond?: number;
}

/** The request, with its names looked up and its span closed at the time it was made. */
export interface Selection {
  events: EventFilter;
  /** Absent for all subscribers. */
  endpointIds?: string[];
}

/** How far a replay has come. */
export interface Place {
  /** The last event that is behind it. */
  after?: string;
  processed: number;
  queued: number;
  /** The page that is being appended. Whoever appends it again gives its commands the same ids. */
  page?: { atMs: number; through: string };
  /** Every dispatch has been made, and is in the read model. */
  isAtEnd?: boolean;
}

@Entity('replays')
export class ReplayRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') merchantId!: string;
  @Column('text') status!: ReplayStatus;
  @Column('json') request!: ReplayRequest;
  @Column('json') selection!: Selection;
  @Column('bigint') matched!: number;
  @Column('json') place!: Place;
  /** Counts the saves of `place`, so that a gateway that has lost the replay cannot save over its successor. */
  @Column('bigint') step!: number;
  /** Kept on completion, since retention may take the dispatches long before it takes the replay. */
  @Column('json', { nullable: true }) finalCounts!: StatusCounts | null;
  @Column('timestamptz', { nullable: true }) finishedAt!: Date | null;
}
