import type { PoolClient } from 'pg';
import { camelCase } from 'typeorm/util/StringUtils.js';
import { groupBy } from '#domain/group-by.js';
import { DAY_MS } from '#domain/time.js';
import type { DispatchRow } from './dispatch.entity.js';
import { Figures } from './figures.js';
import { DispatchSearch } from './find-dispatches.js';
import { type Grain, HOUR_MS, numberOf, startOf } from './grain.js';
import type { RollupChangeRow } from './rollup.entity.js';
import { ownersOf, Parameters, type Scope } from './seek.js';
import { dispatchTable, rollupChangeTable } from './tables.js';

export interface FiguresFilter extends Scope {
  endpointIds?: string[];
}

/** Some dispatches of one period. The fields that the grain does not ask for mean nothing. */
export interface Part extends Pick<RollupChangeRow, 'startMs' | 'endpointId' | 'kind' | 'eventType'> {
  figures: Figures;
}

type Span = Pick<Scope, 'fromMs' | 'toMs'>;

/** The whole periods within a span, and what is left at its ends. */
function cut({ fromMs, toMs }: Span, periodMs: number): [whole: Span, ends: Span[]] {
  const first = Math.min(toMs, startOf(fromMs + periodMs - 1, periodMs));
  const last = Math.max(first, startOf(toMs, periodMs));
  const ends = [
    { fromMs, toMs: first },
    { fromMs: last, toMs },
  ];
  return [{ fromMs: first, toMs: last }, ends.filter((end) => end.fromMs < end.toMs)];
}

/**
 * Parts that count each dispatch once between them, read inside `reading`: whole days and hours from the roll-ups,
 * and odd minutes from the dispatches themselves. Gives up, with nothing, beyond `maxParts`.
 */
export async function readFigures(
  client: PoolClient,
  filter: FiguresFilter,
  wanted: Grain,
  maxParts: number,
): Promise<Part[] | undefined> {
  const grain = { ...wanted, byEndpoint: wanted.byEndpoint || filter.endpointIds !== undefined };
  const [hours, minutes] = cut(filter, HOUR_MS);
  const [days, oddHours] = grain.periodMs === DAY_MS ? cut(hours, DAY_MS) : [undefined, [hours]];
  const sources: [Span, Grain?][] = [
    [hours],
    ...oddHours.map((span): [Span, Grain] => [span, { ...grain, periodMs: HOUR_MS }]),
  ];
  if (days) sources.push([days, grain]);

  const parts: Part[][] = [];
  for (const [span, grain] of sources) {
    parts.push(await readSummed(client, { ...filter, ...span }, grain, grain && maxParts + 1));
    if (grain && parts.at(-1)!.length > maxParts) return undefined;
  }
  for (const span of minutes) parts.push(await countDispatches(client, { ...filter, ...span }));
  return parts.flat();
}

/** Without a grain, the changes that are not in the roll-ups yet. */
async function readSummed(client: PoolClient, filter: FiguresFilter, grain?: Grain, limit?: number): Promise<Part[]> {
  const parameters = new Parameters();
  const conditions = [
    `t.start_ms >= ${parameters.add(filter.fromMs, 'bigint')} AND t.start_ms < ${parameters.add(filter.toMs, 'bigint')}`,
    ...(grain ? [`t.grain = ${numberOf(grain)}`] : []),
    ...(filter.endpointIds ? [`(t.endpoint_id = ANY(${parameters.ids(filter.endpointIds)})) IS TRUE`] : []),
  ];
  const selects = ownersOf(filter, parameters).map(
    (owner) => `SELECT ${rollupChangeTable.selection('t', ['merchantId', 'platformId', 'sliceMs'])}
      FROM ${grain ? 'rollups' : 'rollup_changes'} t WHERE ${[owner, ...conditions].join(' AND ')}`,
  );
  const text = `${selects.join(' UNION ALL ')} LIMIT ${limit ?? 'ALL'}`;
  const rows = await rollupChangeTable.read(client, text, parameters.values);
  return rows.map((row) => ({ ...row, figures: Figures.decode(row.figures) }));
}

async function countDispatches(client: PoolClient, filter: FiguresFilter): Promise<Part[]> {
  const parameters = new Parameters();
  const columns = [
    'trigger',
    'endpoint_id',
    'kind',
    'event_type',
    'status',
    'reason',
    'response_time',
    'decided_after_ms',
  ];
  const ranges = (await DispatchSearch.of(client, filter)).ranges(parameters, undefined, columns);
  const alike = (await dispatchTable.read(
    client,
    `SELECT ${columns.map((column) => `${column} AS "${camelCase(column)}"`).join()}, count(*) AS weight
     FROM (${ranges}) ranges GROUP BY ${columns.join()}`,
    parameters.values,
  )) as (DispatchRow & { weight: number })[];
  const groups = groupBy(
    alike.filter(({ trigger }) => trigger !== 'test'),
    ({ endpointId, kind, eventType }) => `${endpointId}${kind} ${eventType}`,
  );
  return [...groups.values()].map((group) => {
    const figures = new Figures();
    group.forEach((row) => figures.count(row, row.weight));
    return { ...group[0]!, startMs: filter.fromMs, figures };
  });
}
