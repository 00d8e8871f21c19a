import { Column, Entity, PrimaryColumn } from 'typeorm';

/** An entry of a merchant's catalogue. A platform's covers its sub-accounts. */
@Entity('event_types')
export class EventTypeRow {
  @PrimaryColumn('text') merchantId!: string;
  @PrimaryColumn('text') name!: string;
  @Column('text', { nullable: true }) description!: string | null;
  /** JSON Schemas for `data`, by `schemaVersion`. */
  @Column('json') schemas!: Record<string, object>;
  @Column('timestamptz') createdAt!: Date;
  @Column('timestamptz') updatedAt!: Date;
  @Column('boolean') deleted!: boolean;
  @Column('bigint') revision!: number;
}
