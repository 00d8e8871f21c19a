import { Module } from '@nestjs/common';
import { ResendController } from './resend.controller.js';
import { Resends } from './resends.js';

@Module({ controllers: [ResendController], providers: [Resends] })
export class ResendModule {}
