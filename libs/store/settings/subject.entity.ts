import { Column, Entity, PrimaryColumn } from 'typeorm';

/** What one merchant has said of one subject. A platform's row covers its sub-accounts. */
@Entity('subjects')
export class SubjectRow {
  @PrimaryColumn('text') subjectKey!: string;
  @PrimaryColumn('text') merchantId!: string;
  /** The purposes for which consent is withdrawn. */
  @Column('text', { array: true }) revoked!: string[];
  @Column('boolean') erased!: boolean;
  @Column('timestamptz') updatedAt!: Date;
  @Column('bigint') revision!: number;
}
