import type { PoolClient } from 'pg';
import { DISPATCH_STATUSES } from '#domain/dispatch.js';
import { isFinal } from '#domain/event-status.js';
import { timeOf } from '#domain/ids.js';
import { uuidArray } from '#store/read-model/columns.js';
import type { DispatchRow } from '#store/read-model/dispatch.entity.js';
import { Figures } from '#store/read-model/figures.js';
import { HOUR_MS, startOf } from '#store/read-model/grain.js';
import type { RollupChangeRow } from '#store/read-model/rollup.entity.js';
import { rollupChangeTable } from '#store/read-model/tables.js';

type Sum = Omit<RollupChangeRow, 'figures'> & { figures: Figures };

interface Tally {
  ownerId: string;
  sliceMs: number;
  status: number;
  count: number;
}

/** What one write changes in the roll-ups and tallies: each dispatch is taken out as it was, and put in as it is. */
export class Summaries {
  private readonly sums = new Map<string, Map<string, Sum[]>>();
  private readonly tallies = new Map<string, Tally>();

  count(dispatch: DispatchRow, sliceMs: number, weight: number): void {
    if (dispatch.trigger !== 'test') this.sumOf(dispatch, sliceMs).figures.count(dispatch, weight);
    if (!isFinal(dispatch.status)) this.tally(dispatch.endpointId, dispatch, sliceMs, weight);
    if (dispatch.replayId) this.tally(dispatch.replayId, dispatch, sliceMs, weight);
  }

  /** Gives the roll-up changes that it appended. */
  async write(client: PoolClient): Promise<RollupChangeRow[]> {
    const changes = [...this.sums.values()]
      .flatMap((byType) => [...byType.values()].flat())
      .map((sum) => ({ ...sum, figures: sum.figures.encode() }))
      .filter(({ figures }) => figures.length > 0);
    await rollupChangeTable.copy(client, changes);
    await this.writeTallies(client);
    return changes;
  }

  private sumOf({ id, merchantId, platformId, endpointId, eventType, kind }: DispatchRow, sliceMs: number): Sum {
    const startMs = startOf(timeOf(id), HOUR_MS);
    let byType = this.sums.get(endpointId);
    if (!byType) this.sums.set(endpointId, (byType = new Map<string, Sum[]>()));
    let sums = byType.get(eventType);
    if (!sums) byType.set(eventType, (sums = []));
    let sum = sums.find((known) => known.startMs === startMs && known.sliceMs === sliceMs && known.kind === kind);
    if (!sum) {
      sum = { merchantId, platformId, endpointId, startMs, sliceMs, eventType, kind, figures: new Figures() };
      sums.push(sum);
    }
    return sum;
  }

  private tally(ownerId: string, { status }: DispatchRow, sliceMs: number, weight: number): void {
    const key = `${ownerId}${sliceMs}${status}`;
    const tally = this.tallies.get(key);
    if (tally) tally.count += weight;
    else this.tallies.set(key, { ownerId, sliceMs, status: DISPATCH_STATUSES.indexOf(status), count: weight });
  }

  private async writeTallies(client: PoolClient): Promise<void> {
    const tallies = [...this.tallies.values()].filter(({ count }) => count !== 0);
    if (tallies.length === 0) return;
    const owners = uuidArray(tallies.map(({ ownerId }) => ownerId));
    await client.query(
      `INSERT INTO tallies SELECT * FROM unnest($1::uuid[], $2::bigint[], $3::smallint[], $4::bigint[])
       ON CONFLICT (owner_id, slice_ms, status) DO UPDATE SET count = tallies.count + excluded.count`,
      [owners, ...(['sliceMs', 'status', 'count'] as const).map((field) => tallies.map((tally) => tally[field]))],
    );
    await client.query('DELETE FROM tallies WHERE owner_id = ANY($1::uuid[]) AND count = 0', [owners]);
  }
}
