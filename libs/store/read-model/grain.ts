import { DAY_MS } from '#domain/time.js';

export const HOUR_MS = 3_600_000;
export const ALL_ENDPOINTS = `wbe_${'0'.repeat(32)}`;

/** How finely a roll-up divides dispatches. All eight are kept, so that a report reads about as many rows as it shows. */
export interface Grain {
  periodMs: number;
  /** The kind goes with the endpoint. */
  byEndpoint: boolean;
  byType: boolean;
}

export const GRAINS: Grain[] = [HOUR_MS, DAY_MS].flatMap((periodMs) =>
  [false, true].flatMap((byEndpoint) => [false, true].map((byType) => ({ periodMs, byEndpoint, byType }))),
);

export const numberOf = ({ periodMs, byEndpoint, byType }: Grain): number =>
  Number(periodMs === DAY_MS) * 4 + Number(byEndpoint) * 2 + Number(byType);

export const startOf = (ms: number, periodMs: number): number => Math.floor(ms / periodMs) * periodMs;
