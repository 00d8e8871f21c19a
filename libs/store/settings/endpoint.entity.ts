import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { DisabledReason } from '#domain/endpoint.js';

@Entity('endpoints')
export class EndpointRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') merchantId!: string;
  @Column('text', { nullable: true }) externalId!: string | null;
  @Column('integer') version!: number;
  @Column('text') displayUrl!: string;
  @Column('bytea') sealedSettings!: Buffer;
  @Column('bytea') sealedSecrets!: Buffer;
  @Column('text', { nullable: true }) disabledReason!: DisabledReason | null;
  @Column('timestamptz') retriesReleasedAt!: Date;
  @Column('timestamptz') updatedAt!: Date;
  @Column('boolean') deleted!: boolean;
  @Column('bigint') revision!: number;
}

@Entity('endpoint_versions')
export class EndpointVersionRow {
  @PrimaryColumn('text') endpointId!: string;
  @PrimaryColumn('integer') version!: number;
  @Column('bytea') sealedSettings!: Buffer;
  @Column('timestamptz') createdAt!: Date;
}
