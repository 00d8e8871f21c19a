import { Injectable } from '@nestjs/common';
import { isId } from '#domain/ids.js';
import { notFound } from '#domain/refusal.js';
import { Keyring } from '#runtime/keyring.js';
import { Database } from '#store/database.js';
import type { StoredAttempt } from '#store/read-model/dispatch.entity.js';
import { erasedAmong } from '#store/read-model/erasures.js';
import { eventsById, onceProjected } from '#store/read-model/stored-events.js';
import { reading } from '#store/read-model/transactions.js';
import type { Caller } from '../auth/caller.js';
import { link, merchantBlock } from '../http/blocks.js';
import type { Call } from '../http/call.js';
import { listEnvelope } from '../lists/list-envelope.js';
import { pageRequestOf } from '../lists/list-query.js';
import { attemptOf, AuditLines } from './audit-lines.js';
import type { Attempt, DispatchDetail, DispatchList } from './dispatch.dto.js';
import type { DispatchListQuery, SubAccountsQuery } from './filters.js';
import { pageAndTotal, Searches } from './searches.js';

const PATH = '/v1/webhooks/dispatches';

@Injectable()
export class DispatchReads {
  constructor(
    private readonly database: Database,
    private readonly keyring: Keyring,
    private readonly searches: Searches,
    private readonly auditLines: AuditLines,
  ) {}

  list(call: Call, { merchant }: Caller, query: DispatchListQuery): Promise<DispatchList> {
    const page = pageRequestOf(query, 'wdi');
    return reading(this.database, async (client) => {
      const { rows, total } = await pageAndTotal(await this.searches.dispatches(client, merchant.id, query), page);
      return listEnvelope(call, page, { rows: await this.auditLines.of(client, rows), total });
    });
  }

  async one(call: Call, { merchant, scopes }: Caller, id: string, query: SubAccountsQuery): Promise<DispatchDetail> {
    if (!isId('wdi', id)) throw notFound('dispatch');
    const detail = await onceProjected(this.database, id, async (client): Promise<DispatchDetail | undefined> => {
      const search = await this.searches.dispatches(client, merchant.id, query, id);
      const [row] = await search.page({ limit: 1, ascending: true });
      if (!row) return undefined;
      const events = await eventsById(client, [row.eventId]);
      const [line] = await this.auditLines.of(client, [row], events);
      const mayOpen = scopes.includes('payloads') && (await erasedAmong(client, [...events.values()])).size === 0;
      return {
        ...line!,
        history: row.history.map((attempt) => this.present(attempt, mayOpen)),
        merchant: merchantBlock(merchant),
        _links: {
          self: link(call, 'GET', `${PATH}/${id}`, 'Read webhook dispatch.'),
          event: link(call, 'GET', `/v1/webhooks/events/${row.eventId}`, 'Read webhook event.'),
          list: link(call, 'GET', PATH, 'List all webhook dispatches.'),
        },
      };
    });
    if (!detail) throw notFound('dispatch');
    return detail;
  }

  private present(attempt: StoredAttempt, mayOpen: boolean): Attempt {
    const open = (sealed?: string) =>
      mayOpen && sealed ? this.keyring.open(Buffer.from(sealed, 'base64')).toString() : undefined;
    return {
      ...attemptOf(attempt),
      responseBody: open(attempt.sealedExcerpt),
      url: open(attempt.sealedUrl),
    };
  }
}
