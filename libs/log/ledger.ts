import type { TopicPartition } from './link.js';
import type { Checkpoint } from './progress.js';

export const LEASE_MS = 5000;

export interface Lease extends TopicPartition, Checkpoint {}

export interface Holder {
  groupId: string;
  owner: string;
}

export interface UnreadableRecord extends TopicPartition {
  offset: number;
  cause: string;
  bytes: Buffer;
}

/** What the log keeps outside Kafka. */
export interface Ledger {
  /** Stores the counts that it has not seen before, and gives back the stored ones. */
  recordPartitionCounts(counts: Map<string, number>): Promise<Map<string, number>>;
  /** Takes those leases that are free or have run out. */
  acquire(holder: Holder, partitions: TopicPartition[]): Promise<Lease[]>;
  /** Saves checkpoints and makes the leases last `forMs` from now. Gives those that were still the holder's. */
  save(holder: Holder, leases: Lease[], forMs: number): Promise<TopicPartition[]>;
  setAside(record: UnreadableRecord): Promise<void>;
}
