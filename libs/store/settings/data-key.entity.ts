import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('data_keys')
export class DataKeyRow {
  @PrimaryColumn('integer') id!: number;
  /** Sealed under the master key. */
  @Column('bytea') wrapped!: Buffer;
  @Column('timestamptz') activeFrom!: Date;
}
