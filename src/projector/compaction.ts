import type { PoolClient } from 'pg';
import { uuidArray } from '#store/read-model/columns.js';
import { Figures } from '#store/read-model/figures.js';
import { ALL_ENDPOINTS, GRAINS, numberOf, startOf } from '#store/read-model/grain.js';
import type { RollupChangeRow, RollupRow } from '#store/read-model/rollup.entity.js';
import { rollupChangeTable, rollupTable } from '#store/read-model/tables.js';

/** Changes that one transaction sums, so that it never keeps the other writers waiting for long. */
const CHANGES_PER_STEP = 5000;

class Sums<Row extends RollupChangeRow> {
  private readonly byKey = new Map<string, { row: Row; figures: Figures }>();

  figuresOf(row: Row & { grain?: number }): Figures {
    const key = [row.merchantId, row.grain, row.startMs, row.sliceMs, row.endpointId, row.kind, row.eventType].join(
      '\0',
    );
    let sum = this.byKey.get(key);
    if (!sum) this.byKey.set(key, (sum = { row, figures: new Figures() }));
    return sum.figures;
  }

  get all(): { row: Row; figures: Figures }[] {
    return [...this.byKey.values()];
  }
}

/** Sums roll-up changes into the roll-ups, inside `writing`: those of some merchants, or of all. Says if more remain. */
export async function compactRollups(client: PoolClient, merchantIds?: string[]): Promise<boolean> {
  const changes = await rollupChangeTable.read(
    client,
    `DELETE FROM rollup_changes c WHERE ctid = ANY(ARRAY(
       SELECT ctid FROM rollup_changes WHERE $1::uuid[] IS NULL OR merchant_id = ANY($1)
       ORDER BY merchant_id LIMIT ${CHANGES_PER_STEP}
     )) RETURNING ${rollupChangeTable.selection('c')}`,
    [merchantIds && uuidArray(merchantIds)],
  );
  if (changes.length === 0) return false;
  const finest = new Sums<RollupChangeRow>();
  for (const change of changes) finest.figuresOf(change).add(Figures.decode(change.figures));

  const sums = new Sums<RollupRow>();
  for (const { row, figures } of finest.all) {
    for (const grain of GRAINS) {
      const coarse = { ...row, grain: numberOf(grain), startMs: startOf(row.startMs, grain.periodMs) };
      if (!grain.byEndpoint) Object.assign(coarse, { endpointId: ALL_ENDPOINTS, kind: '' });
      if (!grain.byType) coarse.eventType = '';
      sums.figuresOf(coarse).add(figures);
    }
  }
  const keys = sums.all.map(({ row }) => row);
  for (const stored of await takeRollups(client, keys)) sums.figuresOf(stored).add(Figures.decode(stored.figures));
  const rollups = sums.all.map(({ row, figures }) => ({ ...row, figures: figures.encode() }));
  await rollupTable.copy(
    client,
    rollups.filter(({ figures }) => figures.length > 0),
  );
  return changes.length === CHANGES_PER_STEP;
}

function takeRollups(client: PoolClient, keys: RollupRow[]): Promise<RollupRow[]> {
  return rollupTable.read(
    client,
    `DELETE FROM rollups r
     USING unnest($1::uuid[], $2::smallint[], $3::bigint[], $4::uuid[], $5::text[]) k (merchant, grain, start, endpoint, type)
     WHERE (r.merchant_id, r.grain, r.start_ms, r.endpoint_id, r.event_type) = (k.merchant, k.grain, k.start, k.endpoint, k.type)
     RETURNING ${rollupTable.selection('r')}`,
    [
      uuidArray(keys.map((key) => key.merchantId)),
      keys.map((key) => key.grain),
      keys.map((key) => key.startMs),
      uuidArray(keys.map((key) => key.endpointId)),
      keys.map((key) => key.eventType),
    ],
  );
}
