import { Module } from '@nestjs/common';
import { CatalogueModule } from './catalogue/catalogue.module.js';
import { EndpointsModule } from './endpoints/endpoints.module.js';
import { ExportModule } from './export/export.module.js';
import { KeysModule } from './keys/keys.module.js';
import { MerchantsModule } from './merchants/merchants.module.js';
import { PreviewModule } from './preview/preview.module.js';
import { PublishingModule } from './publishing/publishing.module.js';
import { ReadsModule } from './reads/reads.module.js';
import { ReplaysModule } from './replays/replays.module.js';
import { ResendModule } from './resend/resend.module.js';
import { SharedModule } from './shared.module.js';
import { SubjectsModule } from './subjects/subjects.module.js';

@Module({
  imports: [
    // What the others stand on comes first.
    SharedModule,
    MerchantsModule,
    KeysModule,
    EndpointsModule,
    PublishingModule,
    CatalogueModule,
    SubjectsModule,
    ReadsModule,
    PreviewModule,
    ResendModule,
    ReplaysModule,
    ExportModule,
  ],
})
export class GatewayModule {}
