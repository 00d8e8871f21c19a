import { ApiProperty, ApiPropertyOptional, ApiSchema } from '@nestjs/swagger';
import { type Scope, SCOPES } from '#domain/account.js';
import { timeOf } from '#domain/ids.js';
import { isoTime } from '#domain/time.js';
import type { MerchantRow } from '#store/accounts/merchant.entity.js';
import { MerchantBlock, merchantBlock } from '../http/blocks.js';
import { flag, Optional, Parameter, Required, text, trimmed } from '../http/fields.js';
import { scopeList } from '../keys/grant.js';
import { ListOf } from '../lists/list-envelope.js';
import { ListQuery } from '../lists/list-query.js';

export class NewMerchant {
  @Required(trimmed(text()), { example: 'Loja Azul' }) name!: string;
  @Optional(text(), { description: 'Your own id for it. Making it again answers 200 with the one that exists.' })
  externalId?: string;
  @Optional(flag, { description: "Its keys begin with `sl_test_`. A sandbox's sub-accounts are sandboxes too." })
  sandbox?: boolean;
  @Optional(scopeList, { description: "Of its first key; the caller's own by default" }) scopes?: Scope[];
}

export class MerchantQuery extends ListQuery {
  @Parameter(text()) externalid?: string;
}

@ApiSchema({ name: 'Merchant' })
export class MerchantView extends MerchantBlock {
  @ApiProperty({ type: String, nullable: true }) platformId!: string | null;
  @ApiProperty({ type: String, nullable: true }) externalId!: string | null;
  @ApiProperty() sandbox!: boolean;
  @ApiProperty({ format: 'date-time' }) createdAt!: string;
}

export class CreatedMerchant extends MerchantView {
  @ApiPropertyOptional({ description: 'Shown this once: absent when the merchant already existed' }) apiKey?: string;
}

export class MerchantList extends ListOf(MerchantView) {}

export class Me {
  @ApiProperty() merchant!: MerchantBlock;
  @ApiProperty() sandbox!: boolean;
  @ApiProperty({ enum: SCOPES, isArray: true }) scopes!: readonly Scope[];
  @ApiProperty({ type: String, format: 'date-time', nullable: true }) expiresAt!: string | null;
}

export const merchantView = (row: MerchantRow): MerchantView => ({
  ...merchantBlock({ ...row, platformId: row.platformId ?? undefined }),
  platformId: row.platformId,
  externalId: row.externalId,
  sandbox: row.sandbox,
  createdAt: isoTime(timeOf(row.id)),
});
