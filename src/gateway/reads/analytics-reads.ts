import { Injectable } from '@nestjs/common';
import { DateTime } from 'luxon';
import { groupBy } from '#domain/group-by.js';
import { invalid } from '#domain/refusal.js';
import { DAY_MS, isoTime } from '#domain/time.js';
import { Database } from '#store/database.js';
import { noDispatches } from '#store/read-model/backlog.js';
import { Figures } from '#store/read-model/figures.js';
import { HOUR_MS, startOf } from '#store/read-model/grain.js';
import { type Part, readFigures } from '#store/read-model/read-figures.js';
import { reading } from '#store/read-model/transactions.js';
import type { Caller } from '../auth/caller.js';
import { link, merchantBlock } from '../http/blocks.js';
import type { Call } from '../http/call.js';
import { parseTime, type TimeSpan } from '../http/times.js';
import type {
  Analytics,
  AnalyticsQuery,
  DispatchFigures,
  Interval,
  Percentiles,
  PeriodFigures,
} from './analytics.dto.js';
import { Searches } from './searches.js';

const DEFAULT_DAYS = 30;
const MAX_ROLLUPS = 50_000;
const GROUP_KEYS = { endpoint: 'endpointId', kind: 'kind', type: 'eventType' } as const;

function spanOf({ initdate, enddate }: AnalyticsQuery): TimeSpan {
  const givenFromMs = initdate === undefined ? undefined : parseTime(initdate)!.fromMs;
  const toMs =
    enddate === undefined ? startOf(Math.max(Date.now(), givenFromMs ?? 0), DAY_MS) + DAY_MS : parseTime(enddate)!.toMs;
  const fromMs = givenFromMs ?? startOf(toMs - 1, DAY_MS) - (DEFAULT_DAYS - 1) * DAY_MS;
  if (fromMs >= toMs) throw invalid('initdate', 'must not be after enddate');
  return { fromMs, toMs };
}

function sumOf(parts: { figures: Figures }[]): Figures {
  if (parts.length === 1) return parts[0]!.figures;
  const sum = new Figures();
  for (const { figures } of parts) sum.add(figures);
  return sum;
}

function present(figures: Figures): DispatchFigures {
  const byStatus = noDispatches();
  const byReason: DispatchFigures['byReason'] = {};
  let total = 0;
  for (const [{ status, reason }, count] of figures.endings()) {
    total += count;
    byStatus[status] += count;
    if (reason) byReason[reason] = count;
  }
  const percentiles = (histogram: Parameters<Figures['percentiles']>[0]): Percentiles => {
    const [p50 = null, p90 = null, p95 = null, p99 = null] = figures.percentiles(histogram, [0.5, 0.9, 0.95, 0.99]);
    return { p50, p90, p95, p99 };
  };
  const ended = byStatus.delivered + byStatus.dead_letter;
  return {
    total,
    byStatus,
    byReason,
    preservedNatively: byReason.preserved_natively ?? 0,
    successRate: ended === 0 ? null : byStatus.delivered / ended,
    responseTime: percentiles('responseTime'),
    acceptedToDelivered: percentiles('deliveryTime'),
  };
}

const periodStartOf = (ms: number, interval: Interval): number =>
  interval === 'hour' || interval === 'day'
    ? startOf(ms, interval === 'hour' ? HOUR_MS : DAY_MS)
    : DateTime.fromMillis(ms, { zone: 'utc' }).startOf(interval).toMillis();

function reportOf(parts: Part[], interval: Interval): { totals: DispatchFigures; series: PeriodFigures[] } {
  const periods = [...groupBy(parts, ({ startMs }) => periodStartOf(startMs, interval))]
    .sort(([a], [b]) => a - b)
    .map(([startMs, within]) => ({ startMs, figures: sumOf(within) }));
  const series = periods.map(({ startMs, figures }) => ({ start: isoTime(startMs), ...present(figures) }));
  return { totals: present(sumOf(periods)), series: series.filter(({ total }) => total > 0) };
}

@Injectable()
export class AnalyticsReads {
  constructor(
    private readonly database: Database,
    private readonly searches: Searches,
  ) {}

  async report(call: Call, { merchant }: Caller, query: AnalyticsQuery): Promise<Analytics> {
    const { interval = 'day', groupby } = query;
    const span = spanOf(query);
    const grain = {
      periodMs: interval === 'hour' ? HOUR_MS : DAY_MS,
      byEndpoint: groupby === 'endpoint' || groupby === 'kind',
      byType: groupby === 'type',
    };
    const parts = await reading(this.database, async (client) =>
      readFigures(client, await this.searches.scope(client, merchant.id, query, span), grain, MAX_ROLLUPS),
    );
    if (!parts) throw invalid('interval', `gives over ${MAX_ROLLUPS} figures; choose a longer one, or fewer days`);

    const groups = [...(groupby ? groupBy(parts, (part) => part[GROUP_KEYS[groupby]]) : [])].map(([key, within]) => {
      const { totals, series } = reportOf(within, interval);
      return { key, ...totals, series };
    });
    return {
      initDate: isoTime(span.fromMs),
      endDate: isoTime(span.toMs - 1),
      interval,
      groupBy: groupby ?? null,
      ...reportOf(parts, interval),
      groups: groups.filter(({ total }) => total > 0).sort((a, b) => b.total - a.total || a.key.localeCompare(b.key)),
      merchant: merchantBlock(merchant),
      _links: { self: link(call, 'GET', call.url, 'This report.') },
    };
  }
}
