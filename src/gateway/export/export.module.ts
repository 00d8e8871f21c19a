import { Module } from '@nestjs/common';
import { ReadsModule } from '../reads/reads.module.js';
import { ExportController } from './export.controller.js';
import { Exports } from './exports.js';

@Module({ imports: [ReadsModule], controllers: [ExportController], providers: [Exports] })
export class ExportModule {}
