import { Module } from '@nestjs/common';
import { RETRY_DELAYS_MS } from '#log/topics.js';
import { startConsumerRole } from '../core/consumer-role.js';
import type { Core, RunningRole } from '../core/core.js';
import { decodeDelayed, SchedulerController } from './scheduler.controller.js';

@Module({ controllers: [SchedulerController] })
class SchedulerModule {}

export function start(core: Core): Promise<RunningRole> {
  const decoders = Object.fromEntries(Object.keys(RETRY_DELAYS_MS).map((topic) => [topic, decodeDelayed]));
  return startConsumerRole(core, SchedulerModule, { group: 'scheduler', decoders, gatherMs: 20 });
}
