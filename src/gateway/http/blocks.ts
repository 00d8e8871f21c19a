import { ApiProperty, ApiSchema, getSchemaPath } from '@nestjs/swagger';
import type { Merchant } from '#domain/account.js';
import type { Call } from './call.js';

@ApiSchema({ description: 'The merchant that the call was made as' })
export class MerchantBlock {
  @ApiProperty({ example: 'Loja Azul' }) name!: string;
  @ApiProperty({ example: 'bus_019b76daa8000000c1f5a3e27d90b846' }) merchantId!: string;
  @ApiProperty({ example: false }) isSubAccount!: boolean;
}

export const merchantBlock = ({
  id,
  name,
  platformId,
}: Pick<Merchant, 'id' | 'name' | 'platformId'>): MerchantBlock => ({
  name,
  merchantId: id,
  isSubAccount: platformId !== undefined,
});

export class Link {
  @ApiProperty({ example: 'https://malote.example/v1/webhooks/events' }) href!: string;
  @ApiProperty({ example: 'GET' }) method!: string;
  @ApiProperty({ example: 'List all webhook events.' }) description!: string;
}

export type Links = Record<string, Link>;

/** Documents a `_links` property. */
export const ApiLinks = (): PropertyDecorator =>
  ApiProperty({ type: 'object', additionalProperties: { $ref: getSchemaPath(Link) }, selfRequired: true });

export const link = ({ origin }: Call, method: string, path: string, description: string): Link => ({
  href: origin + path,
  method,
  description,
});
