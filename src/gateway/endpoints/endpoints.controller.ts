import { Body, Controller, Delete, Get, Param, Patch, Post, Put, Query, Res } from '@nestjs/common';
import { ApiBody, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Caller } from '../auth/caller.js';
import { Scope } from '../auth/scope.js';
import { Call } from '../http/call.js';
import { Operation } from '../http/operation.js';
import { ListQuery } from '../lists/list-query.js';
import { EndpointChanges } from './endpoint-changes.js';
import { EndpointFields, EndpointQuery, NewEndpoint, Rollback, SecretRotation } from './endpoint-input.js';
import { EndpointReads } from './endpoint-reads.js';
import { EndpointList, EndpointVersionList, EndpointView, EndpointWithSecret, TestPing } from './endpoint-view.js';
import { patched, replaced } from './next-settings.js';
import { TestPings } from './test-pings.js';

@ApiTags('Endpoints')
@Controller('v1/webhooks/endpoints')
export class EndpointsController {
  constructor(
    private readonly reads: EndpointReads,
    private readonly changes: EndpointChanges,
    private readonly pings: TestPings,
  ) {}

  @Post()
  @Scope('manage')
  @Operation('Make an endpoint', { status: 201, returns: EndpointWithSecret })
  @ApiOkResponse({ type: EndpointWithSecret, description: 'One with this `externalId` already exists' })
  async createEndpoint(
    @Caller() { merchant }: Caller,
    @Body() body: NewEndpoint,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<EndpointWithSecret> {
    const { endpoint, isNew } = await this.changes.create(merchant, body);
    if (!isNew) reply.code(200);
    return { ...(await this.reads.show(endpoint)), secret: isNew ? endpoint.secrets.current : undefined };
  }

  @Get()
  @Scope('read')
  @Operation('List endpoints', { returns: EndpointList })
  listEndpoints(
    @Caller() { merchant }: Caller,
    @Call() call: Call,
    @Query() query: EndpointQuery,
  ): Promise<EndpointList> {
    return this.reads.list(merchant, call, query);
  }

  @Get(':id')
  @Scope('read')
  @Operation('Get an endpoint, with its health and backlog', { returns: EndpointView })
  async getEndpoint(@Caller() { merchant }: Caller, @Param('id') id: string): Promise<EndpointView> {
    return this.reads.show(await this.reads.find(merchant, id));
  }

  @Put(':id')
  @Scope('manage')
  @Operation("Replace an endpoint's settings", {
    description: 'A field left out goes back to its default. Credentials left out are kept; null removes them.',
    returns: EndpointView,
  })
  async replaceEndpoint(
    @Caller() { merchant }: Caller,
    @Param('id') id: string,
    @Body() body: NewEndpoint,
  ): Promise<EndpointView> {
    return this.reads.show(await this.changes.update(merchant, id, body, replaced));
  }

  @Patch(':id')
  @Scope('manage')
  @Operation("Change some of an endpoint's settings", {
    description: 'Null clears a field. `config` changes setting by setting; any other field is replaced whole.',
    returns: EndpointView,
  })
  async updateEndpoint(
    @Caller() { merchant }: Caller,
    @Param('id') id: string,
    @Body() body: EndpointFields,
  ): Promise<EndpointView> {
    return this.reads.show(await this.changes.update(merchant, id, body, patched));
  }

  @Delete(':id')
  @Scope('manage')
  @Operation('Delete an endpoint, and suppress what waits for it', { status: 204 })
  async deleteEndpoint(@Caller() { merchant }: Caller, @Param('id') id: string): Promise<void> {
    await this.changes.delete(merchant, id);
  }

  @Post(':id/test')
  @Scope('manage')
  @Operation('Send a webhook.test event to this endpoint alone', { status: 202, returns: TestPing })
  testEndpoint(@Caller() { merchant }: Caller, @Param('id') id: string): Promise<TestPing> {
    return this.pings.send(merchant, id);
  }

  @Post(':id/rotate-secret')
  @Scope('manage')
  @Operation('Rotate the signing secret; the old one signs too for a day', { returns: EndpointWithSecret })
  @ApiBody({ type: SecretRotation, required: false })
  async rotateEndpointSecret(
    @Caller() { merchant }: Caller,
    @Param('id') id: string,
    @Body() body: SecretRotation,
  ): Promise<EndpointWithSecret> {
    const endpoint = await this.changes.rotateSecret(merchant, id, body);
    return { ...(await this.reads.show(endpoint)), secret: endpoint.secrets.current };
  }

  @Post(':id/retry-now')
  @Scope('manage')
  @Operation('Make every waiting retry due', { returns: EndpointView })
  async retryEndpointNow(@Caller() { merchant }: Caller, @Param('id') id: string): Promise<EndpointView> {
    return this.reads.show(await this.changes.releaseRetries(merchant, id));
  }

  @Get(':id/versions')
  @Scope('read')
  @Operation("List the versions of an endpoint's settings", { returns: EndpointVersionList })
  listEndpointVersions(
    @Caller() { merchant }: Caller,
    @Param('id') id: string,
    @Call() call: Call,
    @Query() query: ListQuery,
  ): Promise<EndpointVersionList> {
    return this.reads.versions(merchant, id, call, query);
  }

  @Post(':id/rollback')
  @Scope('manage')
  @Operation('Go back to earlier settings, as a new version', {
    description: '`enabled`, `paused` and the signing secret stay as they are, and no replaced token comes back.',
    returns: EndpointView,
  })
  async rollBackEndpoint(
    @Caller() { merchant }: Caller,
    @Param('id') id: string,
    @Body() { version }: Rollback,
  ): Promise<EndpointView> {
    return this.reads.show(await this.changes.rollBack(merchant, id, version));
  }
}
