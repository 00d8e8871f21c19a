import { type Holder, type Lease, LEASE_MS, type Ledger, type UnreadableRecord } from '#log/ledger.js';
import type { TopicPartition } from '#log/link.js';
import type { Keyring } from '#runtime/keyring.js';
import type { Database } from '../database.js';
import { SetAsideRow } from './set-aside.entity.js';

export class PostgresLedger implements Ledger {
  constructor(
    private readonly database: Database,
    private readonly keyring: Keyring,
  ) {}

  async recordPartitionCounts(counts: Map<string, number>): Promise<Map<string, number>> {
    const { rows } = await this.database.pool.query<{ name: string; partitions: number }>(
      `INSERT INTO topics SELECT * FROM unnest($1::text[], $2::integer[]) ORDER BY 1
       ON CONFLICT (name) DO UPDATE SET name = excluded.name RETURNING name, partitions`,
      [[...counts.keys()], [...counts.values()]],
    );
    return new Map(rows.map(({ name, partitions }) => [name, partitions]));
  }

  async acquire({ groupId, owner }: Holder, partitions: TopicPartition[]): Promise<Lease[]> {
    const { rows } = await this.database.pool.query<Lease>(
      `INSERT INTO leases (group_id, topic, partition, owner, expires_at)
       SELECT $1, topic, partition, $2, now() + $3 * interval '1 ms'
       FROM json_to_recordset($4) AS wanted (topic text, partition integer) ORDER BY topic, partition
       ON CONFLICT (group_id, topic, partition) DO UPDATE SET owner = excluded.owner, expires_at = excluded.expires_at
       WHERE leases.owner IS NULL OR leases.owner = excluded.owner OR leases.expires_at < now()
       RETURNING topic, partition, next_offset AS "nextOffset", unfinished`,
      [groupId, owner, LEASE_MS, JSON.stringify(partitions)],
    );
    return rows;
  }

  async save({ groupId, owner }: Holder, leases: Lease[], forMs: number): Promise<TopicPartition[]> {
    const { rows } = await this.database.pool.query<TopicPartition>({
      name: 'save-leases',
      text: `UPDATE leases SET owner = CASE WHEN $3::integer > 0 THEN owner END, expires_at = now() + $3 * interval '1 ms',
               next_offset = saved."nextOffset", unfinished = saved.unfinished
             FROM json_to_recordset($4) AS saved (topic text, partition integer, "nextOffset" bigint, unfinished json)
             WHERE (group_id, leases.topic, leases.partition, owner) = ($1, saved.topic, saved.partition, $2)
             RETURNING leases.topic, leases.partition`,
      values: [groupId, owner, forMs, JSON.stringify(leases)],
    });
    return rows;
  }

  async setAside({ bytes, ...place }: UnreadableRecord): Promise<void> {
    const row = { ...place, sealedBytes: this.keyring.seal(bytes), createdAt: new Date() };
    await this.database.manager.upsert(SetAsideRow, row, ['topic', 'partition', 'offset']);
  }
}
