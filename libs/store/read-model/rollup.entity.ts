import { Column, Entity, PrimaryColumn } from 'typeorm';
import { IdColumn } from './columns.js';
import { INDEXED_TEXT } from './event.entity.js';

/** What one write changed in the figures of one hour, endpoint and type. Appending it is far cheaper than an upsert. */
@Entity('rollup_changes')
export class RollupChangeRow {
  @IdColumn('bus', { primary: true }) merchantId!: string;
  @IdColumn('bus', { nullable: true }) platformId!: string | null;
  @IdColumn('wbe', { primary: true }) endpointId!: string;
  @PrimaryColumn('bigint') startMs!: number;
  /** The start of the slice that holds the dispatches counted here, and that this row goes with. */
  @PrimaryColumn('bigint') sliceMs!: number;
  @PrimaryColumn('varchar', { length: INDEXED_TEXT.length }) eventType!: string;
  @PrimaryColumn('varchar', { length: 50 }) kind!: string;
  /** A `Figures`. */
  @Column('bytea') figures!: Buffer;
}

/** The changes, summed at each `Grain`. */
@Entity('rollups')
export class RollupRow extends RollupChangeRow {
  @PrimaryColumn('smallint') grain!: number;
}
