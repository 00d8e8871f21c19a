import { Body, Controller, Get, Post, Query, Res } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { isoTime } from '#domain/time.js';
import { Caller } from '../auth/caller.js';
import { Scope } from '../auth/scope.js';
import { merchantBlock } from '../http/blocks.js';
import { Call } from '../http/call.js';
import { Operation } from '../http/operation.js';
import { CreatedMerchant, Me, MerchantList, MerchantQuery, NewMerchant } from './merchant.dto.js';
import { Merchants } from './merchants.js';

@ApiTags('Merchants')
@Controller('v1')
export class MerchantsController {
  constructor(private readonly merchants: Merchants) {}

  @Post('merchants')
  @Scope('manage', { orAdmin: true })
  @Operation('Make a merchant with the admin key, or else a sub-account', { status: 201, returns: CreatedMerchant })
  @ApiOkResponse({ type: CreatedMerchant, description: 'One with this `externalId` already exists' })
  async createMerchant(
    @Caller() caller: Caller | undefined,
    @Body() body: NewMerchant,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<CreatedMerchant> {
    const merchant = await this.merchants.create(caller, body);
    if (!merchant.apiKey) reply.code(200);
    return merchant;
  }

  @Get('merchants')
  @Scope('read', { orAdmin: true })
  @Operation("List every merchant with the admin key, or else the caller's sub-accounts", { returns: MerchantList })
  listMerchants(@Call() call: Call, @Query() query: MerchantQuery): Promise<MerchantList> {
    return this.merchants.list(call, query);
  }

  @Get('me')
  @Scope('any')
  @Operation('Tell whose key this is, and what it may do', { returns: Me })
  getMe(@Caller() { merchant, scopes, expiresAtMs }: Caller): Me {
    const expiresAt = expiresAtMs === undefined ? null : isoTime(expiresAtMs);
    return { merchant: merchantBlock(merchant), sandbox: merchant.sandbox, scopes, expiresAt };
  }
}
