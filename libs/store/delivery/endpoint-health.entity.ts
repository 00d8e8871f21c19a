import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { WaitingOn } from '#domain/endpoint.js';

/** Written by the endpoint's dispatcher when something changes. An endpoint with no row is healthy. */
@Entity('endpoint_health')
export class EndpointHealthRow {
  @PrimaryColumn('text') endpointId!: string;
  /** What holds its work back. A pause is read from the endpoint's own settings. */
  @Column('text', { nullable: true }) waitingOn!: WaitingOn | null;
  /** Every attempt since then has failed. */
  @Column('timestamptz', { nullable: true }) failingSince!: Date | null;
  @Column('timestamptz', { nullable: true }) breakerOpenedAt!: Date | null;
  @Column('timestamptz', { nullable: true }) throttledUntil!: Date | null;
  @Column('timestamptz') updatedAt!: Date;
}
