import { Module } from '@nestjs/common';
import { ReadsModule } from '../reads/reads.module.js';
import { CatchUp } from './catch-up.js';
import { ReplayRunner } from './replay-runner.js';
import { ReplaysController } from './replays.controller.js';
import { Replays } from './replays.js';
import { Selector } from './selector.js';
import { Workshop } from './workshop.js';

@Module({
  imports: [ReadsModule],
  controllers: [ReplaysController],
  providers: [CatchUp, ReplayRunner, Replays, Selector, Workshop],
})
export class ReplaysModule {}
