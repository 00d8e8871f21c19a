import { Module } from '@nestjs/common';
import { PublishingModule } from '../publishing/publishing.module.js';
import { ReadsModule } from '../reads/reads.module.js';
import { PreviewController } from './preview.controller.js';
import { Previews } from './previews.js';

@Module({ imports: [PublishingModule, ReadsModule], controllers: [PreviewController], providers: [Previews] })
export class PreviewModule {}
