import { startConsumerRole } from '../core/consumer-role.js';
import type { Core, RunningRole } from '../core/core.js';
import { decodeAccepted, decodeFact } from './decoders.js';
import { ProjectorModule } from './projector.module.js';

export const start = (core: Core): Promise<RunningRole> =>
  startConsumerRole(core, ProjectorModule, {
    group: 'projector',
    decoders: { events: decodeAccepted, dispatches: decodeFact },
    gatherMs: 100,
  });
