import type { PoolClient } from 'pg';
import { talliesOf } from '#store/read-model/backlog.js';
import { EventSearch } from '#store/read-model/find-events.js';
import { reading } from '#store/read-model/transactions.js';
import { laggingAmong } from '#store/replays/dispatcher-state.js';
import type { ReplayRow } from '#store/replays/replay.entity.js';
import type { Workshop } from './workshop.js';

export interface Load {
  /** The pending dispatches that count against the window. */
  pending: number;
  /** More could only be parked, and would overtake what already is. */
  isBlocked: boolean;
}

/**
 * Tells what holds a replay back. A lagging endpoint's dispatches are parked, out of Kafka and out of memory, so they
 * are passed over for as long as a later event is due to an endpoint that keeps up.
 */
export class LoadGauge {
  private readonly sentTo = new Set<string>();

  constructor(
    private readonly replay: ReplayRow,
    private readonly workshop: Workshop,
  ) {}

  noteSentTo(endpointIds: string[]): void {
    for (const id of endpointIds) this.sentTo.add(id);
  }

  /** `pending` counts all of the replay's. */
  async read(pending: number): Promise<Load> {
    if (pending === 0) return { pending, isBlocked: false };
    const { database } = this.workshop;
    const keepingUp = await reading(database, (client) => this.keepingUp(client));
    if (typeof keepingUp === 'string') return { pending, isBlocked: keepingUp === 'none' };
    const theirs = (await talliesOf(database, keepingUp)).reduce((sum, [, counts]) => sum + counts.pending, 0);
    return { pending: Math.min(pending, theirs), isBlocked: false };
  }

  private async keepingUp(client: PoolClient): Promise<string[] | 'all' | 'none'> {
    const { selection, merchantId } = this.replay;
    const own = [...this.workshop.endpoints.of(merchantId)].map(({ id }) => id);
    const known = selection.endpointIds ?? [...new Set([...own, ...this.sentTo])];
    const lagging = await laggingAmong(client, known);
    if (lagging.size === 0) return 'all';
    const others = known.filter((id) => !lagging.has(id));
    const mayMeetOthers = selection.events.withSubAccounts && !selection.endpointIds;
    return mayMeetOthers || (await this.hasMoreFor(client, others)) ? others : 'none';
  }

  private async hasMoreFor(client: PoolClient, endpointIds: string[]): Promise<boolean> {
    const { selection, place } = this.replay;
    const { events } = selection;
    if (endpointIds.length === 0) return false;
    const types = endpointIds.flatMap((id) => this.workshop.endpoints.get(id)?.settings.events ?? []);
    const theirs = events.statuses ? { ...events, endpointIds } : { ...events, types: events.types ?? types };
    const search = await EventSearch.of(client, theirs);
    return (await search.page({ limit: 1, ascending: true, after: place.after })).length > 0;
  }
}
