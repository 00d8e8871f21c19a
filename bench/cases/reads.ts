import { timeOf } from '#domain/ids.js';
import { DAY_MS, isoTime } from '#domain/time.js';
import { cursorOf, type PageRequest } from '../../src/gateway/lists/list-query.js';
import type { Bench, Case } from '../bench.js';
import type { History } from '../load/history.js';
import { historyOf, ON_HISTORY } from '../load/shared-history.js';
import { Latencies } from '../load/tally.js';
import type { Merchant } from '../stack/api.js';

const WARM_UP_CALLS = 2;
const TIMED_CALLS = 20;

/** A path, or one for each call. */
type Read = string | [name: string, pathOf: (call: number) => string];

function readsOf({ main, samples, replayId }: History, dispatchIds: string[]): Read[] {
  const [every, tenth, rare] = main.endpoints.map(({ id }) => id);
  const sample = (call: number) => samples[(call * 7919) % samples.length]!;
  const dayAgo = (days: number) => isoTime(Date.now() - days * DAY_MS).slice(0, 10);
  const deep = (id: string) => cursorOf({ ascending: false } as PageRequest, id, 1_000_000);
  const shared = [
    '',
    'sort=ascending',
    'limit=100',
    'offset=9000',
    `daterange=${dayAgo(15)}`,
    `daterangelt=${dayAgo(60)}`,
  ];
  const byEndpoint = (route: string, statuses: string[]): Read[] =>
    Object.entries({ every, tenth, rare }).flatMap(([name, id]) =>
      ['', ...statuses.map((status) => `&status=${status}`)].map((more): Read => [
        `${route}?endpoint=(${name})${more}`,
        () => `${route}?endpoint=${id}${more}`,
      ]),
    );
  const under = (route: string, queries: string[]) => queries.map((query) => `${route}?${query}`);
  const each = (name: string, values: string) => values.split(' ').map((value) => `${name}=${value}`);
  return [
    ...under('events', [
      ...shared,
      ...each('status', 'delivered failed pending suppressed failed,pending'),
      ...each('type', 'order.paid audit.flagged no.such order.paid,refund.made order.*'),
      ...each('resource', 'order audit none'),
      ...each('tag', 'eu vip none'),
      ...each('endpoint', 'warehouse 127.0.0.1 none'),
      ...['resourceid=none', 'idempotencykey=none', 'type=order.paid&status=pending', 'tag=eu&status=pending'],
    ]),
    ...byEndpoint('events', ['failed']),
    ['events?eventid', (call) => `events?eventid=${sample(call).id}`],
    ['events?resourceid', (call) => `events?resourceid=${sample(call).resourceId}`],
    ['events?idempotencykey', (call) => `events?idempotencykey=${sample(call).idempotencyKey}`],
    ['events?cursor', (call) => `events?cursor=${deep(sample(call).id)}`],
    ['events/{id}', (call) => `events/${sample(call).id}`],
    ...under('dispatches', [
      ...shared,
      ...each('status', 'delivered dead_letter retry_wait pending'),
      ...each('reason', 'attempts_exhausted gone too_old'),
      ...each('responsestatus', '200 500 429 418'),
      ...each('requestid', 'request-0 none'),
      ...each('endpoint', 'warehouse 127.0.0.1 none'),
      'onlyerrored=true',
    ]),
    ...byEndpoint('dispatches', ['dead_letter']),
    ['dispatches?replayid', () => `dispatches?replayid=${replayId}`],
    ['dispatches?eventid', (call) => `dispatches?eventid=${sample(call).id}`],
    ['dispatches?cursor', (call) => `dispatches?cursor=${deep(dispatchIds[call]!)}`],
    ['dispatches/{id}', (call) => `dispatches/${dispatchIds[call]}`],
    ...under('dispatches/analytics', ['', 'interval=hour', ...each('groupby', 'endpoint kind type')]),
    ['dispatches/analytics?endpoint&groupby=type', () => `dispatches/analytics?endpoint=${every}&groupby=type`],
    [
      'dispatches/analytics?initdate=(a time)',
      () => `dispatches/analytics?initdate=${isoTime(timeOf(samples[0]!.id) + 1)}`,
    ],
  ];
}

const PLATFORM_READS = [
  'events?',
  'events?status=pending&',
  'events?tag=eu&',
  'dispatches?',
  'dispatches/analytics?',
].map((start) => `${start}subaccounts=true`);

async function time(bench: Bench, merchant: Merchant, read: Read): Promise<number> {
  const [label, pathOf] = typeof read === 'string' ? [read, () => read] : read;
  const latencies = new Latencies();
  let answer = '';
  for (let call = 0; call < WARM_UP_CALLS + TIMED_CALLS; call++) {
    const startedAtMs = performance.now();
    answer = await bench.api(merchant).text('GET', `/v1/webhooks/${pathOf(call)}`);
    if (call >= WARM_UP_CALLS) latencies.add(performance.now() - startedAtMs);
  }
  const { total, totals } = JSON.parse(answer) as { total?: number; totals?: { total: number } };
  const p95Ms = latencies.percentileMs(95)!;
  bench.report({ label, figures: { p50Ms: latencies.percentileMs(50), p95Ms, total: total ?? totals?.total } });
  return p95Ms;
}

export const reads: Case = {
  name: 'reads',
  about: "Every list, filter and report over a month of --count events (500,000), half of them one merchant's",
  ...ON_HISTORY,
  async run(bench) {
    const history = await historyOf(bench);
    const { count, seedingSeconds } = history;

    const path = `/v1/webhooks/dispatches?replayid=${history.replayId}&sort=ascending&limit=100`;
    const { data } = await bench.api(history.main).json<{ data: { id: string }[] }>('GET', path);
    const dispatchIds = Array.from({ length: WARM_UP_CALLS + TIMED_CALLS }, (_, call) => data[call % data.length]!.id);
    bench.doing('reading');
    const p95s: number[] = [];
    for (const read of readsOf(history, dispatchIds)) p95s.push(await time(bench, history.main, read));
    for (const read of PLATFORM_READS) p95s.push(await time(bench, history.platform, read));
    bench.report({ figures: { events: count, seedingSeconds, worstP95Ms: Math.max(...p95s) } });
  },
};
