import { ApiProperty } from '@nestjs/swagger';
import { ApiLinks, type Links, MerchantBlock } from '../http/blocks.js';
import { Parameter, text, trimmed } from '../http/fields.js';

export class ResendQuery {
  @Parameter(trimmed(text()), { description: 'Only this endpoint, if it is subscribed' }) endpointId?: string;
}

export class ResendReceipt {
  @ApiProperty({ example: 'wbh_019b76daa8000000c1f5a3e27d90b846' }) id!: string;
  @ApiProperty({ description: 'False when no endpoint is subscribed', example: true }) sended!: boolean;
  @ApiProperty() merchant!: MerchantBlock;
  @ApiLinks() _links!: Links;
}
