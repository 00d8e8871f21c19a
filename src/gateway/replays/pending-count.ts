import type { PoolClient } from 'pg';
import { talliesOf } from '#store/read-model/backlog.js';
import { EventSearch } from '#store/read-model/find-events.js';
import { reading } from '#store/read-model/transactions.js';
import { laggingAmong } from '#store/replays/dispatcher-state.js';
import type { ReplayRow } from '#store/replays/replay.entity.js';
import type { Workshop } from './workshop.js';

const SURVEY_EVERY_MS = 500;

/**
 * Counts the pending dispatches that hold a replay back. Those of a lagging endpoint are parked, out of Kafka and out
 * of memory, so they count only when going on would do nothing but park more.
 */
export class PendingCount {
  private readonly sentTo = new Set<string>();
  /** Set while the lagging endpoints are being passed over. */
  private keepingUp?: string[];
  private surveyedAtMs = 0;

  constructor(
    private readonly replay: ReplayRow,
    private readonly workshop: Workshop,
  ) {}

  noteSentTo(endpointIds: string[]): void {
    for (const id of endpointIds) this.sentTo.add(id);
  }

  /** `pending` counts all of the replay's. */
  async holdingBack(pending: number): Promise<number> {
    const { database } = this.workshop;
    if (pending === 0) return 0;
    if (Date.now() - this.surveyedAtMs > SURVEY_EVERY_MS) {
      this.keepingUp = await this.survey();
      this.surveyedAtMs = Date.now();
    }
    if (!this.keepingUp) return pending;
    const tallies = await talliesOf(database, this.keepingUp);
    return Math.min(
      pending,
      tallies.reduce((sum, [, counts]) => sum + counts.pending, 0),
    );
  }

  private async survey(): Promise<string[] | undefined> {
    const { selection, merchantId } = this.replay;
    const { database, endpoints } = this.workshop;
    const known = selection.endpointIds ?? [
      ...new Set([...endpoints.of(merchantId)].map(({ id }) => id).concat([...this.sentTo])),
    ];
    const mayMeetOthers = selection.events.withSubAccounts && !selection.endpointIds;
    if (known.length < 2 && !mayMeetOthers) return undefined;

    return reading(database, async (client) => {
      const lagging = await laggingAmong(client, known);
      if (lagging.size === 0) return undefined;
      const others = known.filter((id) => !lagging.has(id));
      return mayMeetOthers || (await this.hasMoreFor(client, others)) ? others : undefined;
    });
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
