import type { AnalyticsQuery } from '#client/index.js';
import { useRead } from '../session/workspace.js';
import { type Range, spanOf } from './periods.js';

export const useAnalytics = (range: Range, query: AnalyticsQuery) =>
  useRead(
    ['analytics', range.value, query],
    (client, options) =>
      client.analytics.get({ ...query, ...spanOf(range, Date.now()), interval: range.interval }, options),
    { refetchInterval: 15_000 },
  );
