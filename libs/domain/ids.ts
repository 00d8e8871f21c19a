import { hash, randomFillSync } from 'node:crypto';

/**
 * An id is a prefix and 32 hex digits: 12 of time in milliseconds, 4 of sequence within that millisecond, and 16
 * that make it unique. Ids therefore sort by age, and tell their own time.
 */
export type IdPrefix = 'bus' | 'key' | 'wbh' | 'wbe' | 'wdi' | 'rpl' | 'cmd';

const PREFIX_LENGTH = 4;
const TIME_END = PREFIX_LENGTH + 12;
const SEQUENCE_END = TIME_END + 4;
const SEQUENCES = 0x10000;
const DIGITS = /^[0-9a-f]{32}$/;

const entropy = Buffer.alloc(4096);
let entropyUsed = entropy.length;
let lastMs = 0;
let lastSequence = 0;

function randomDigits(): string {
  if (entropyUsed === entropy.length) {
    randomFillSync(entropy);
    entropyUsed = 0;
  }
  return entropy.toString('hex', entropyUsed, (entropyUsed += 8));
}

const clockDigits = (atMs: number, sequence: number): string =>
  atMs.toString(16).padStart(12, '0') + (sequence % SEQUENCES).toString(16).padStart(4, '0');

const seededDigits = (seed: string): string => hash('sha256', seed).slice(0, 16);

export function newId(prefix: IdPrefix, atMs = Date.now()): string {
  lastSequence = atMs === lastMs ? lastSequence + 1 : 0;
  lastMs = atMs;
  return `${prefix}_${clockDigits(atMs, lastSequence)}${randomDigits()}`;
}

/** The same arguments give the same id, so work that is done twice makes one thing. */
export const derivedId = (prefix: IdPrefix, atMs: number, sequence: number, seed: string): string =>
  `${prefix}_${clockDigits(atMs, sequence)}${seededDigits(seed)}`;

/** `causeId` is the event's id for a publish, and the command's for a resend or a replay. */
export const dispatchIdOf = (causeId: string, endpointId: string): string =>
  `wdi_${causeId.slice(PREFIX_LENGTH, SEQUENCE_END)}${seededDigits(causeId + endpointId)}`;

export const timeOf = (id: string): number => parseInt(id.slice(PREFIX_LENGTH, TIME_END), 16);

export const isId = (prefix: IdPrefix, text: unknown): text is string =>
  typeof text === 'string' && text.startsWith(`${prefix}_`) && DIGITS.test(text.slice(PREFIX_LENGTH));
