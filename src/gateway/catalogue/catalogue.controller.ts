import { Body, Controller, Delete, Get, Param, Post, Put, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Caller } from '../auth/caller.js';
import { Scope } from '../auth/scope.js';
import { Call } from '../http/call.js';
import { Operation } from '../http/operation.js';
import { ListQuery } from '../lists/list-query.js';
import { Catalogue } from './catalogue.js';
import { EventTypeFields, EventTypeList, EventTypeView, NewEventType } from './event-type.dto.js';

@ApiTags('Event types')
@Controller('v1/webhooks/event-types')
export class CatalogueController {
  constructor(private readonly catalogue: Catalogue) {}

  @Post()
  @Scope('manage')
  @Operation('Add an event type to the catalogue', { status: 201, returns: EventTypeView })
  createEventType(@Caller() { merchant }: Caller, @Body() body: NewEventType): Promise<EventTypeView> {
    return this.catalogue.save(merchant, body.name, body, { mayReplace: false });
  }

  @Get()
  @Scope('read')
  @Operation("List the catalogue by name, with the platform's entries", { returns: EventTypeList })
  listEventTypes(
    @Caller() { merchant }: Caller,
    @Call() call: Call,
    @Query() query: ListQuery,
  ): Promise<EventTypeList> {
    return this.catalogue.list(merchant, call, query);
  }

  @Get(':name')
  @Scope('read')
  @Operation('Get an event type', { returns: EventTypeView })
  getEventType(@Caller() { merchant }: Caller, @Param('name') name: string): Promise<EventTypeView> {
    return this.catalogue.get(merchant, name);
  }

  @Put(':name')
  @Scope('manage')
  @Operation('Add or replace an event type', { returns: EventTypeView })
  putEventType(
    @Caller() { merchant }: Caller,
    @Param('name') name: string,
    @Body() body: EventTypeFields,
  ): Promise<EventTypeView> {
    return this.catalogue.save(merchant, name, body, { mayReplace: true });
  }

  @Delete(':name')
  @Scope('manage')
  @Operation('Take an event type out of the catalogue; it can still be published', { status: 204 })
  deleteEventType(@Caller() { merchant }: Caller, @Param('name') name: string): Promise<void> {
    return this.catalogue.delete(merchant, name);
  }
}
