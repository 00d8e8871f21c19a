import { Body, Controller, Delete, Get, Param, Post, Query } from '@nestjs/common';
import { ApiBody, ApiTags } from '@nestjs/swagger';
import { Caller } from '../auth/caller.js';
import { Scope } from '../auth/scope.js';
import { Call } from '../http/call.js';
import { Operation } from '../http/operation.js';
import { ListQuery } from '../lists/list-query.js';
import { ConsoleLink, CreatedKey, KeyList, KeyView, NewConsoleLink, NewKey } from './key.dto.js';
import { Keys } from './keys.js';

@ApiTags('Keys')
@Controller('v1')
export class KeysController {
  constructor(private readonly keys: Keys) {}

  @Post('keys')
  @Scope('manage')
  @Operation('Make a key, with no scope that the caller lacks', { status: 201, returns: CreatedKey })
  @ApiBody({ type: NewKey, required: false })
  createKey(@Caller() caller: Caller, @Body() body: NewKey): Promise<CreatedKey> {
    return this.keys.create(caller, body);
  }

  @Get('keys')
  @Scope('manage')
  @Operation('List the keys that still work', { returns: KeyList })
  listKeys(@Caller() { merchant }: Caller, @Call() call: Call, @Query() query: ListQuery): Promise<KeyList> {
    return this.keys.list(merchant, call, query);
  }

  @Get('keys/:id')
  @Scope('manage')
  @Operation('Get a key', { returns: KeyView })
  getKey(@Caller() { merchant }: Caller, @Param('id') id: string): Promise<KeyView> {
    return this.keys.get(merchant, id);
  }

  @Delete('keys/:id')
  @Scope('manage')
  @Operation('Revoke a key, in every gateway', { status: 204 })
  revokeKey(@Caller() { merchant }: Caller, @Param('id') id: string): Promise<void> {
    return this.keys.revoke(merchant, id);
  }

  @Post('console-links')
  @Scope('manage')
  @Operation('Make a short-lived link to the console', { status: 201, returns: ConsoleLink, errors: ['notFound'] })
  @ApiBody({ type: NewConsoleLink, required: false })
  createConsoleLink(@Caller() caller: Caller, @Call() call: Call, @Body() body: NewConsoleLink): Promise<ConsoleLink> {
    return this.keys.createLink(caller, call, body);
  }
}
