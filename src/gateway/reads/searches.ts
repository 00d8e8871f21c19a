import { Injectable } from '@nestjs/common';
import type { PoolClient } from 'pg';
import { type IdPrefix, isId } from '#domain/ids.js';
import { Config } from '#runtime/config.js';
import { DispatchSearch } from '#store/read-model/find-dispatches.js';
import { type EventFilter, EventSearch } from '#store/read-model/find-events.js';
import type { Page, Scope } from '#store/read-model/seek.js';
import type { TimeSpan } from '../http/times.js';
import type { Found } from '../lists/list-envelope.js';
import { type PageRequest, timeSpanOf, TOTAL_CAP } from '../lists/list-query.js';
import type { DispatchFilterQuery, EndpointQuery, EventFilterQuery } from './filters.js';

/** Text that is no id at all stands for the id that nothing has. */
const idOrNothing = (prefix: IdPrefix, given?: string): string | undefined =>
  given === undefined || isId(prefix, given) ? given : `${prefix}_${'0'.repeat(32)}`;

/** Turns a merchant's parameters into searches of the read model, inside `reading`. */
@Injectable()
export class Searches {
  constructor(private readonly config: Config) {}

  async events(client: PoolClient, merchantId: string, query: EventFilterQuery): Promise<EventSearch> {
    return EventSearch.of(client, await this.eventFilter(client, merchantId, query));
  }

  async eventFilter(client: PoolClient, merchantId: string, query: EventFilterQuery): Promise<EventFilter> {
    return {
      ...(await this.scope(client, merchantId, query, timeSpanOf(query))),
      eventId: idOrNothing('wbh', query.eventid),
      statuses: query.status,
      types: query.type,
      resource: query.resource,
      resourceId: query.resourceid,
      tag: query.tag?.trim().toLowerCase(),
      idempotencyKey: query.idempotencykey,
    };
  }

  async dispatches(
    client: PoolClient,
    merchantId: string,
    query: DispatchFilterQuery,
    id?: string,
  ): Promise<DispatchSearch> {
    return DispatchSearch.of(client, {
      ...(await this.scope(client, merchantId, query, timeSpanOf(query))),
      id,
      eventId: idOrNothing('wbh', query.eventid),
      statuses: query.status,
      reasons: query.reason,
      responseStatus: query.responsestatus,
      onlyErrored: query.onlyerrored,
      requestId: query.requestid,
      replayId: idOrNothing('rpl', query.replayid),
    });
  }

  /** Nothing older than the retention period is shown, although its slice may not have been dropped yet. */
  async scope(
    client: PoolClient,
    merchantId: string,
    { subaccounts = false, endpoint }: EndpointQuery,
    { fromMs, toMs }: TimeSpan,
  ): Promise<Scope & { endpointIds?: string[] }> {
    return {
      merchantId,
      withSubAccounts: subaccounts,
      fromMs: Math.max(fromMs, Date.now() - this.config.retentionMs),
      toMs,
      endpointIds: endpoint === undefined ? undefined : await endpointsNamed(client, merchantId, subaccounts, endpoint),
    };
  }
}

/** Deleted ones too, since their history remains. */
async function endpointsNamed(
  client: PoolClient,
  merchantId: string,
  withSubAccounts: boolean,
  name: string,
): Promise<string[]> {
  const { rows } = await client.query<{ id: string }>(
    `SELECT e.id FROM (SELECT $1::text AS id UNION ALL SELECT id FROM merchants WHERE platform_id = $1 AND $2) m
     JOIN endpoints e ON e.merchant_id = m.id
     WHERE ${isId('wbe', name) ? 'e.id = $3' : 'strpos(lower(e.display_url), lower($3)) > 0'}`,
    [merchantId, withSubAccounts, name],
  );
  return rows.map(({ id }) => id);
}

export async function pageAndTotal<Row>(
  search: { page(page: Page): Promise<Row[]>; count(cap: number): Promise<number> },
  page: PageRequest,
): Promise<Found<Row>> {
  const rows = await search.page({ ...page, limit: page.limit + 1 });
  const isAll = page.offset === 0 && page.after === undefined && rows.length <= page.limit;
  return { rows, total: isAll ? rows.length : await search.count(TOTAL_CAP + 1) };
}
