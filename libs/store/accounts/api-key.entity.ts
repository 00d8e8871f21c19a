import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Scope } from '#domain/account.js';

@Entity('api_keys')
export class ApiKeyRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') merchantId!: string;
  @Column('text', { nullable: true }) name!: string | null;
  @Column('text') hash!: string;
  /** Enough of the key to tell it from the merchant's others. */
  @Column('text') hint!: string;
  @Column('text', { array: true }) scopes!: Scope[];
  @Column('timestamptz', { nullable: true }) expiresAt!: Date | null;
  @Column('boolean') revoked!: boolean;
  @Column('bigint') revision!: number;
}
