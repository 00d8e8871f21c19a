import { Module } from '@nestjs/common';
import { CatalogueCache } from '#store/catalogue/catalogue-cache.js';
import { Settings } from '#store/settings/settings.js';
import { CatalogueController } from './catalogue.controller.js';
import { Catalogue } from './catalogue.js';
import { SchemaEnforcer } from './schema-enforcer.js';

@Module({
  controllers: [CatalogueController],
  providers: [
    Catalogue,
    SchemaEnforcer,
    { provide: CatalogueCache, inject: [Settings], useFactory: (settings: Settings) => new CatalogueCache(settings) },
  ],
  exports: [SchemaEnforcer],
})
export class CatalogueModule {}
