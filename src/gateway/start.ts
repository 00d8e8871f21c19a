import type { RunningRole } from '../core/core.js';

export function start(): Promise<RunningRole> {
  return Promise.resolve({ close: () => Promise.resolve() });
}
