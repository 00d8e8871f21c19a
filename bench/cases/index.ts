import type { Case } from '../bench.js';
import { basics } from './basics.js';
import { consolePages } from './console.js';
import { features } from './features.js';
import { isolation } from './isolation.js';
import { operations } from './operations.js';
import { partners } from './partners.js';
import { reads } from './reads.js';
import { recovery } from './replay.js';
import { retryTiming } from './retry-timing.js';
import { scale } from './scale.js';

/** A new file of cases takes one line here. A group must not share its name with a case. */
export const GROUPS: Record<string, Case[]> = {
  default: basics,
  features,
  operations,
  failures: [isolation, retryTiming],
  partners,
  recovery,
  scale,
  reading: [reads, consolePages],
};
