import { Module } from '@nestjs/common';
import { MerchantsModule } from './merchants/merchants.module.js';
import { SharedModule } from './shared.module.js';

@Module({
  imports: [
    // What the others stand on comes first.
    SharedModule,
    MerchantsModule,
  ],
})
export class GatewayModule {}
