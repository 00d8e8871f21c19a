import { Module } from '@nestjs/common';
import { MerchantsController } from './merchants.controller.js';
import { Merchants } from './merchants.js';

@Module({ controllers: [MerchantsController], providers: [Merchants] })
export class MerchantsModule {}
