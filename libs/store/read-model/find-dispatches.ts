import type { PoolClient } from 'pg';
import type { DispatchStatus } from '#domain/dispatch.js';
import { timeOf } from '#domain/ids.js';
import { uuidArray } from './columns.js';
import type { DispatchRow, Reason } from './dispatch.entity.js';
import { endingOf } from './outcome-code.js';
import {
  anyOf,
  countOf,
  directionOf,
  distinctValues,
  ownersOf,
  type Page,
  pageOf,
  Parameters,
  rangesOf,
  type Scope,
  type Seek,
  upTo,
} from './seek.js';
import { dispatchTable } from './tables.js';

export interface DispatchFilter extends Scope {
  id?: string;
  eventId?: string;
  /** They must be the scope's own. */
  endpointIds?: string[];
  statuses?: readonly DispatchStatus[];
  reasons?: readonly Reason[];
  responseStatus?: number;
  /** Waiting for a retry, or a dead letter. */
  onlyErrored?: boolean;
  requestId?: string;
  replayId?: string;
}

/** With more endpoints than this, walking the merchant's dispatches is quicker than walking each one's. */
const MAX_ENDPOINT_WALKS = 16;

function allowsOutcome({ statuses, reasons, responseStatus, onlyErrored }: DispatchFilter, code: number): boolean {
  const { status, reason, responseStatusCode } = endingOf(code);
  return (
    (statuses?.includes(status) ?? true) &&
    (reasons?.includes(reason!) ?? true) &&
    (responseStatus === undefined || responseStatus === responseStatusCode) &&
    (!onlyErrored || status === 'retry_wait' || status === 'dead_letter')
  );
}

function seekOf(filter: DispatchFilter, outcomeCodes: number[], parameters: Parameters): Seek {
  const { id, eventId, requestId, replayId, endpointIds } = filter;
  const table = { table: 'dispatches', key: 'id' };
  const outcomes = parameters.add(outcomeCodes, 'integer[]');
  const endpoints = endpointIds && parameters.ids(endpointIds);
  const [narrowest, ...checks] = [
    ...(eventId ? [`t.event_id = ${parameters.id(eventId)}`] : []),
    ...(requestId ? [`t.request_id = ${parameters.add(requestId, 'text')}`] : []),
    ...(replayId ? [`t.replay_id = ${parameters.id(replayId)}`] : []),
  ];
  if (id) checks.push(`t.id = ${parameters.id(id)}`);
  if (!narrowest && endpoints && endpointIds.length <= MAX_ENDPOINT_WALKS) {
    return { ...table, branches: ['true'], each: { endpoint_id: endpoints, outcome_code: outcomes }, checks };
  }
  if (endpoints) checks.push(`t.endpoint_id = ANY(${endpoints})`);
  const owners = ownersOf(filter, parameters);
  if (!narrowest) return { ...table, branches: owners, each: { outcome_code: outcomes }, checks };

  checks.push(anyOf(owners));
  if (!eventId && !requestId) return { ...table, branches: [narrowest], each: { outcome_code: outcomes }, checks };
  return { ...table, branches: [narrowest], checks: [...checks, `t.outcome_code = ANY(${outcomes})`] };
}

/** The dispatches that match a filter, read inside `reading`. */
export class DispatchSearch {
  private constructor(
    private readonly client: PoolClient,
    private readonly filter: DispatchFilter,
    private readonly outcomeCodes: number[],
  ) {}

  static async of(client: PoolClient, filter: DispatchFilter): Promise<DispatchSearch> {
    const parameters = new Parameters();
    const seek = { table: 'dispatches', branches: ownersOf(filter, parameters) };
    const codes = await distinctValues<number>(client, seek, 'outcome_code', parameters);
    const madeAt = filter.id && {
      fromMs: Math.max(filter.fromMs, timeOf(filter.id)),
      toMs: Math.min(filter.toMs, timeOf(filter.id) + 1),
    };
    const allowed = codes.filter((code) => allowsOutcome(filter, code));
    return new DispatchSearch(client, { ...filter, ...madeAt }, allowed);
  }

  /** Unless asked for, `history` is read only for a filter by `id`. */
  page(page: Page, { withHistory = this.filter.id !== undefined } = {}): Promise<DispatchRow[]> {
    const parameters = new Parameters();
    const keys = pageOf(this.ranges(parameters, page, ['t.event_id', 't.endpoint_id']), page);
    return dispatchTable.read(
      this.client,
      `SELECT ${dispatchTable.selection('d', withHistory ? [] : ['history'])} FROM (${keys}) page, LATERAL (
         SELECT * FROM dispatches WHERE event_id = page.event_id AND (id = page.key) IS TRUE
           AND endpoint_id = page.endpoint_id LIMIT 1
       ) d ORDER BY page.key ${directionOf(page.ascending)}`,
      parameters.values,
    );
  }

  count(cap?: number): Promise<number> {
    const parameters = new Parameters();
    return countOf(this.client, this.ranges(parameters, upTo(cap)), parameters, cap);
  }

  /** See `rangesOf`. */
  ranges(parameters: Parameters, page?: Page, columns?: string[]): string {
    return rangesOf(seekOf(this.filter, this.outcomeCodes, parameters), this.filter, parameters, page, columns);
  }
}

/** Oldest first, without `history`. Each one's `eventStatus`, where set, is its event's status for its endpoint. */
export async function dispatchesOf(client: PoolClient, eventIds: string[]): Promise<DispatchRow[]> {
  return dispatchTable.read(
    client,
    `SELECT ${dispatchTable.selection('d', ['history'])} FROM unnest($1::uuid[]) wanted,
       LATERAL (SELECT * FROM dispatches WHERE event_id = wanted OFFSET 0) d ORDER BY d.id`,
    [uuidArray(eventIds)],
  );
}
