import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('merchants')
export class MerchantRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') name!: string;
  @Column('text', { nullable: true }) platformId!: string | null;
  /** Unique among one platform's sub-accounts, and among the merchants that have no platform. */
  @Column('text', { nullable: true }) externalId!: string | null;
  @Column('boolean') sandbox!: boolean;
  @Column('bigint') revision!: number;
}
