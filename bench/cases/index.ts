import type { Case } from '../bench.js';
import { basics } from './basics.js';

/** A new file of cases takes one line here. A group must not share its name with a case. */
export const GROUPS: Record<string, Case[]> = {
  default: basics,
};
