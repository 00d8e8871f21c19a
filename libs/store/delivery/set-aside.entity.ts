import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A record that could not be read, with where it was. */
@Entity('set_aside')
export class SetAsideRow {
  @PrimaryColumn('text') topic!: string;
  @PrimaryColumn('integer') partition!: number;
  @PrimaryColumn('bigint') offset!: number;
  @Column('text') cause!: string;
  /** Sealed, since nobody knows what they hold. */
  @Column('bytea') sealedBytes!: Buffer;
  @Column('timestamptz') createdAt!: Date;
}
