import { Module } from '@nestjs/common';
import { PublishingModule } from '../publishing/publishing.module.js';
import { EndpointChanges } from './endpoint-changes.js';
import { EndpointReads } from './endpoint-reads.js';
import { EndpointsController } from './endpoints.controller.js';
import { TestPings } from './test-pings.js';

@Module({
  imports: [PublishingModule],
  controllers: [EndpointsController],
  providers: [EndpointChanges, EndpointReads, TestPings],
})
export class EndpointsModule {}
