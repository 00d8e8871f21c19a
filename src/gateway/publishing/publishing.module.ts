import { Module } from '@nestjs/common';
import { CatalogueModule } from '../catalogue/catalogue.module.js';
import { Idempotency } from './idempotency.js';
import { IngestController } from './ingest.controller.js';
import { PublishRoutes } from './publish-routes.js';
import { Publisher } from './publisher.js';

@Module({
  imports: [CatalogueModule],
  controllers: [IngestController],
  providers: [Idempotency, Publisher, PublishRoutes],
  exports: [Publisher],
})
export class PublishingModule {}
