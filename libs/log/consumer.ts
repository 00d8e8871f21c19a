import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Gauge } from 'prom-client';
import { groupBy } from '#domain/group-by.js';
import { Batcher } from '#runtime/batcher.js';
import { logger } from '#runtime/logger.js';
import { persist, Repeater, reportFailure, within } from '#runtime/loops.js';
import { Fetcher } from './fetcher.js';
import { type Holder, type Lease, LEASE_MS, type Ledger } from './ledger.js';
import { type Link, nameOf, type TopicPartition } from './link.js';
import { Membership } from './membership.js';
import { type Consumption, OwnedPartition } from './owned-partition.js';

const CHECKPOINT_MS = 200;
const RENEW_MS = 1000;
const COMMIT_MS = 1000;
const LEDGER_TIMEOUT_MS = 2000;
const HANDLER_PATIENCE_MS = 5000;
const RELEASE_PATIENCE_MS = 2000;

const lagGauge = new Gauge({
  name: 'malote_consumer_lag',
  help: 'Records not yet handled',
  labelNames: ['group', 'topic'],
});

interface Tenure {
  partition: OwnedPartition;
  renewedAtMs: number;
  /** The member that this process was when it last renewed the lease. */
  memberId: string;
  savedChanges: number;
  committedOffset: number;
  leaving?: Promise<void>;
}

export interface ConsumerOptions {
  groupId: string;
  /** By the topic's name in Kafka. */
  consumptions: Map<string, Consumption>;
  gatherMs?: number;
}

/**
 * Kafka's group says who should have a partition, and a lease in the ledger says who has it. A new owner therefore
 * waits until the old one has drained or has been silent for a whole lease, and starts from its exact checkpoint.
 */
export class Consumer {
  private readonly holder: Holder;
  private readonly tenures = new Map<string, Tenure>();
  private readonly membership: Membership;
  private readonly fetcher: Fetcher;
  private readonly rounds = new Batcher<void>(() => this.reconcile());
  private readonly chores: Repeater[];
  private isClosing = false;
  private isLedgerReachable = true;

  constructor(
    openLink: () => Link,
    private readonly ledger: Ledger,
    private readonly options: ConsumerOptions,
  ) {
    const { groupId, consumptions, gatherMs } = options;
    this.holder = { groupId, owner: randomUUID() };
    this.fetcher = new Fetcher(openLink, gatherMs);
    this.membership = new Membership(openLink(), groupId, [...consumptions.keys()], () => {
      this.rounds.add().catch((error) => reportFailure('saving checkpoints', error));
    });
    this.chores = [
      new Repeater('saving checkpoints', CHECKPOINT_MS, () => this.rounds.add()),
      new Repeater('committing offsets', COMMIT_MS, () => this.commit([...this.tenures.values()])),
    ];
  }

  get partitions(): OwnedPartition[] {
    return [...this.tenures.values()].map((tenure) => tenure.partition);
  }

  /** Why this consumer cannot work now, if it cannot. */
  problem(): string | undefined {
    const { assigned, isConfirmed } = this.membership;
    if (this.isClosing) return 'stopping';
    if (!assigned || !isConfirmed) return `not in the Kafka group ${this.holder.groupId}`;
    const awaited = [...assigned.keys()].find((name) => !this.tenures.has(name));
    return awaited
      ? `waiting for the lease on ${awaited}`
      : this.partitions.find((partition) => partition.blockedBy)?.blockedBy;
  }

  async close(): Promise<void> {
    this.isClosing = true;
    const handOverAll = () => Promise.all([...this.tenures.values()].map((tenure) => this.handOver(tenure)));
    // Leaving first lets each partition move as soon as it has drained. Without the ledger, the group's offsets are
    // the only checkpoint there is, and only a member can commit them.
    if (!this.isLedgerReachable) await handOverAll();
    await this.membership.leave();
    await this.rounds.settled();
    await handOverAll();
    await Promise.all(this.chores.map((chore) => chore.stop()));
    this.fetcher.close();
  }

  private async reconcile(): Promise<void> {
    const assigned = this.membership.assigned ?? new Map<string, TopicPartition>();
    for (const [name, tenure] of this.tenures) if (!assigned.has(name)) void this.handOver(tenure);
    await this.renew();
    const wanted = [...assigned].filter(([name]) => !this.tenures.has(name)).map(([, partition]) => partition);
    if (wanted.length > 0 && !this.isClosing && this.membership.isConfirmed) await this.acquire(wanted);
  }

  private async renew(): Promise<void> {
    const startedAtMs = performance.now();
    const { memberId } = this.membership;
    const tenures = [...this.tenures.values()];
    const isDue = (tenure: Tenure) =>
      tenure.savedChanges !== tenure.partition.progress.changes || startedAtMs - tenure.renewedAtMs >= RENEW_MS;
    if (!tenures.some(isDue)) return;

    const changes = tenures.map(({ partition }) => partition.progress.changes);
    const kept = new Set((await this.save(tenures, LEASE_MS)).map(nameOf));
    tenures.forEach((tenure, n) => {
      if (kept.has(nameOf(tenure.partition)))
        Object.assign(tenure, { renewedAtMs: startedAtMs, memberId, savedChanges: changes[n] });
      else if (this.forget(tenure))
        logger.warn({ partition: nameOf(tenure.partition) }, 'a partition was lost to another process');
    });
  }

  private async acquire(wanted: TopicPartition[]): Promise<void> {
    const renewedAtMs = performance.now();
    const { memberId } = this.membership;
    const leases = await this.askLedger(this.ledger.acquire(this.holder, wanted));
    if (leases.length === 0) return;
    const committed = await this.membership.committed(leases);
    for (const lease of leases) {
      const name = nameOf(lease);
      const consumption = this.options.consumptions.get(lease.topic)!;
      const partition = new OwnedPartition(lease, committed.get(name) ?? 0, consumption, this.ledger, () =>
        this.isSafe(tenure, name),
      );
      const tenure: Tenure = { partition, renewedAtMs, memberId, savedChanges: 0, committedOffset: -1 };
      this.tenures.set(name, tenure);
      partition.start();
      this.fetcher.add(partition);
    }
  }

  /** Either a fresh lease or an unbroken place in the group is enough, so work outlasts an outage of one of them. */
  private isSafe(tenure: Tenure, name: string): boolean {
    if (performance.now() - tenure.renewedAtMs < LEASE_MS - RENEW_MS) return true;
    const { isConfirmed, memberId, assigned } = this.membership;
    return isConfirmed && memberId === tenure.memberId && (assigned?.has(name) ?? false);
  }

  private handOver(tenure: Tenure): Promise<void> {
    return (tenure.leaving ??= (async () => {
      await tenure.partition.onLeave?.();
      this.fetcher.remove(tenure.partition);
      // With Kafka away nothing can be finished; it stays in the checkpoint for the next owner.
      await Promise.race([tenure.partition.end(), sleep(HANDLER_PATIENCE_MS)]);
      await this.commit([tenure]).catch((error) => reportFailure('committing offsets', error));
      const giveUpAtMs = Date.now() + RELEASE_PATIENCE_MS;
      await persist(
        'releasing a partition',
        () => this.release(tenure),
        () => Date.now() > giveUpAtMs,
      ).catch(() => this.forget(tenure));
    })());
  }

  private async release(tenure: Tenure): Promise<void> {
    await this.save([tenure], 0);
    this.forget(tenure);
  }

  private forget(tenure: Tenure): boolean {
    const name = nameOf(tenure.partition);
    if (this.tenures.get(name) !== tenure) return false;
    this.tenures.delete(name);
    this.fetcher.remove(tenure.partition);
    void tenure.partition.end();
    return !tenure.leaving;
  }

  private save(tenures: Tenure[], forMs: number): Promise<TopicPartition[]> {
    const leases = tenures.map(({ partition: { topic, partition, progress } }): Lease => ({
      topic,
      partition,
      ...progress.checkpoint(),
    }));
    return this.askLedger(this.ledger.save(this.holder, leases, forMs));
  }

  private async askLedger<T>(request: Promise<T>): Promise<T> {
    try {
      const answer = await within(LEDGER_TIMEOUT_MS, request, () => new Error('Postgres did not answer in time'));
      this.isLedgerReachable = true;
      return answer;
    } catch (error) {
      this.isLedgerReachable = false;
      throw error;
    }
  }

  private async commit(tenures: Tenure[]): Promise<void> {
    this.reportLag();
    const moved = tenures.filter((tenure) => tenure.partition.progress.firstUnfinished !== tenure.committedOffset);
    const offsets = moved.map(({ partition: { topic, partition, progress } }) => ({
      topic,
      partition,
      offset: progress.firstUnfinished,
    }));
    if (await this.membership.commit(offsets))
      moved.forEach((tenure, n) => (tenure.committedOffset = offsets[n]!.offset));
  }

  private reportLag(): void {
    const owned = groupBy(this.partitions, (partition) => partition.topic);
    for (const topic of this.options.consumptions.keys()) {
      lagGauge.set(
        { group: this.holder.groupId, topic },
        (owned.get(topic) ?? []).reduce((sum, { lag }) => sum + lag, 0),
      );
    }
  }
}
