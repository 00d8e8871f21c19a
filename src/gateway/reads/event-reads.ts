import { Injectable } from '@nestjs/common';
import type { PoolClient } from 'pg';
import { DEFAULT_SCHEMA_VERSION } from '#domain/event.js';
import { groupBy } from '#domain/group-by.js';
import { timeOf } from '#domain/ids.js';
import { isoTime } from '#domain/time.js';
import { Config } from '#runtime/config.js';
import { Keyring } from '#runtime/keyring.js';
import { Database } from '#store/database.js';
import { erasedAmong } from '#store/read-model/erasures.js';
import type { EventRow } from '#store/read-model/event.entity.js';
import { dispatchesOf } from '#store/read-model/find-dispatches.js';
import type { EventSearch } from '#store/read-model/find-events.js';
import { sealedEventsOf, withEvent } from '#store/read-model/stored-events.js';
import { reading } from '#store/read-model/transactions.js';
import type { Caller } from '../auth/caller.js';
import { link, merchantBlock } from '../http/blocks.js';
import type { Call } from '../http/call.js';
import { listEnvelope } from '../lists/list-envelope.js';
import { pageRequestOf } from '../lists/list-query.js';
import { AuditLines, timeOrNull } from './audit-lines.js';
import type { EventDetail, EventList, EventSummary } from './event.dto.js';
import type { EventListQuery, SubAccountsQuery } from './filters.js';
import { pageAndTotal, Searches } from './searches.js';

const PATH = '/v1/webhooks/events';

@Injectable()
export class EventReads {
  constructor(
    private readonly config: Config,
    private readonly database: Database,
    private readonly keyring: Keyring,
    private readonly searches: Searches,
    private readonly auditLines: AuditLines,
  ) {}

  list(call: Call, { merchant }: Caller, query: EventListQuery): Promise<EventList> {
    const page = pageRequestOf(query, 'wbh');
    return reading(this.database, async (client) => {
      const search = await this.searches.events(client, merchant.id, query);
      const { rows, total } = await pageAndTotal(search, page);
      return listEnvelope(call, page, { rows: await this.present(client, rows, search), total });
    });
  }

  /** An `EventDetail` as JSON. `data` is spliced in unparsed, which keeps its every byte. */
  one(call: Call, { merchant, scopes }: Caller, id: string, { subaccounts }: SubAccountsQuery): Promise<Buffer> {
    const lookup = { id, merchantId: merchant.id, withSubAccounts: subaccounts, retentionMs: this.config.retentionMs };
    return withEvent(this.database, lookup, async (client, event) => {
      const [summary] = await this.present(client, [event]);
      const json = JSON.stringify({
        ...summary!,
        merchant: merchantBlock(merchant),
        _links: {
          self: link(call, 'GET', `${PATH}/${id}`, 'Read webhook event.'),
          resend: link(call, 'POST', `${PATH}/${id}`, 'Resend webhook event.'),
          list: link(call, 'GET', PATH, 'List all webhook events.'),
        },
      } satisfies EventDetail);
      const sealed = scopes.includes('payloads') && (await sealedEventsOf(client, [event])).get(id);
      if (!sealed) return Buffer.from(json);
      const opening = Buffer.from(`${json.slice(0, -1)},"data":`);
      return Buffer.concat([opening, this.keyring.open(sealed.sealedData), Buffer.from('}')]);
    });
  }

  private async present(client: PoolClient, events: EventRow[], search?: EventSearch): Promise<EventSummary[]> {
    if (events.length === 0) return [];
    const byId = new Map(events.map((event) => [event.id, event]));
    const rows = await dispatchesOf(client, [...byId.keys()]);
    const rowsOf = groupBy(rows, (row) => row.eventId);
    const linesOf = groupBy(await this.auditLines.of(client, rows, byId), (line) => line.eventId);
    const erased = await erasedAmong(client, events);
    return events.map((event) => ({
      id: event.id,
      merchantId: event.merchantId,
      type: event.type,
      resource: event.resource,
      resourceId: event.resourceId,
      tags: event.tags ?? [],
      status: search?.statusOf(event, rowsOf.get(event.id) ?? []) ?? event.status,
      schemaVersion: event.schemaVersion ?? DEFAULT_SCHEMA_VERSION,
      idempotencyKey: event.idempotencyKey ?? event.id,
      payloadHash: event.payloadHash,
      erased: erased.has(event),
      occurredAt: timeOrNull(event.occurredAtMs),
      createdAt: isoTime(timeOf(event.id)),
      dispatches: linesOf.get(event.id) ?? [],
    }));
  }
}
