import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import type { Merchant } from '#domain/account.js';
import { notFound } from '#domain/refusal.js';
import { reportFailure } from '#runtime/loops.js';
import { AccountCache } from '#store/accounts/account-cache.js';
import { Database } from '#store/database.js';
import { EventSearch } from '#store/read-model/find-events.js';
import { reading } from '#store/read-model/transactions.js';
import type { Selection } from '#store/replays/replay.entity.js';
import { EndpointCache } from '#store/settings/endpoint-cache.js';
import { Settings } from '#store/settings/settings.js';
import type { EventFilterQuery } from '../reads/filters.js';
import { Searches } from '../reads/searches.js';
import { CatchUp } from './catch-up.js';

const CATCH_UP_PATIENCE_MS = 3000;
const COUNTS_AT_ONCE = 2;

/** Works out which events a new replay is about, and where they may go. */
@Injectable()
export class Selector {
  private readonly inTurn = pLimit(COUNTS_AT_ONCE);

  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly accounts: AccountCache,
    private readonly endpoints: EndpointCache,
    private readonly searches: Searches,
    private readonly catchUp: CatchUp,
  ) {}

  /** Events accepted after `atMs` are no part of it. */
  async select(merchant: Merchant, filter: EventFilterQuery, atMs: number, endpointId?: string): Promise<Selection> {
    const asked = await reading(this.database, (client) => this.searches.eventFilter(client, merchant.id, filter));
    const events = { ...asked, toMs: Math.min(asked.toMs, atMs + 1) };
    if (endpointId === undefined) return { events, endpointIds: events.endpointIds };

    await this.settings.refresh();
    const endpoint = this.endpoints.get(endpointId);
    const owner = endpoint && !endpoint.deleted && this.accounts.within(merchant, endpoint.merchantId);
    if (!owner || (owner.id !== merchant.id && !events.withSubAccounts)) throw notFound('endpoint');
    // Status is judged for that endpoint alone.
    if (events.statuses) events.endpointIds = events.endpointIds?.filter((id) => id === endpointId) ?? [endpointId];
    return { events: { ...events, merchantId: owner.id, withSubAccounts: false }, endpointIds: [endpointId] };
  }

  /** The caller is kept waiting only briefly for the newest events. The replay itself waits for as long as it takes. */
  async count({ events }: Selection): Promise<number> {
    await this.catchUp
      .readModel(AbortSignal.timeout(CATCH_UP_PATIENCE_MS))
      .catch((error: unknown) => reportFailure('waiting for the read model', error));
    return this.inTurn(() => reading(this.database, async (client) => (await EventSearch.of(client, events)).count()));
  }
}
