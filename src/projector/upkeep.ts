import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { LessThan } from 'typeorm';
import { Config } from '#runtime/config.js';
import { Repeater } from '#runtime/loops.js';
import { Database } from '#store/database.js';
import { SetAsideRow } from '#store/delivery/set-aside.entity.js';
import type { RollupChangeRow } from '#store/read-model/rollup.entity.js';
import { reading, type Work, writing } from '#store/read-model/transactions.js';
import { Settings } from '#store/settings/settings.js';
import { compactRollups } from './compaction.js';
import { purgeErased } from './erasure.js';
import { dropSlice, readSlices, type Slice } from './slices.js';

const ERASURE_EVERY_MS = 200;
const COMPACT_EVERY_MS = 2000;
/** A merchant's changes are summed once there are enough to be worth it, or when nothing else is going on. */
const COMPACT_FROM_CHANGES = 500;
const COMPACT_ALL_EVERY_MS = 600_000;

/** The projector's work besides projecting: erasure, retention, and summing the roll-ups. */
@Injectable()
export class Upkeep implements OnApplicationBootstrap, OnModuleDestroy {
  private repeaters: Repeater[] = [];
  private purgedRevision = 0;
  private readonly changesByMerchant = new Map<string, number>();
  private isQuiet = true;
  private compactedAllAtMs = 0;

  constructor(
    private readonly config: Config,
    private readonly database: Database,
    private readonly settings: Settings,
  ) {}

  onApplicationBootstrap(): void {
    const expireEveryMs = Math.min(60_000, Math.max(500, this.config.retentionMs / 100));
    this.repeaters = [
      new Repeater('purging erased subjects', ERASURE_EVERY_MS, (signal) => this.purge(signal)),
      new Repeater('summing roll-ups', COMPACT_EVERY_MS, (signal) => this.compact(signal)),
      new Repeater('dropping expired history', expireEveryMs, () => this.expire()),
    ];
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all(this.repeaters.map((repeater) => repeater.stop()));
  }

  noteAppended(changes: RollupChangeRow[]): void {
    this.isQuiet = false;
    for (const { merchantId } of changes) {
      this.changesByMerchant.set(merchantId, (this.changesByMerchant.get(merchantId) ?? 0) + 1);
    }
  }

  private async purge(signal: AbortSignal): Promise<void> {
    const { revision } = this.settings;
    if (revision === this.purgedRevision) return;
    await this.inSteps((client) => purgeErased(client, this.config.retentionMs), signal);
    this.purgedRevision = revision;
  }

  private async compact(signal: AbortSignal): Promise<void> {
    const counts = this.changesByMerchant;
    const isForAll = (this.isQuiet && counts.size > 0) || Date.now() - this.compactedAllAtMs > COMPACT_ALL_EVERY_MS;
    const due = [...counts.keys()].filter((merchantId) => isForAll || counts.get(merchantId)! >= COMPACT_FROM_CHANGES);
    this.isQuiet = true;
    if (!isForAll && due.length === 0) return;
    due.forEach((merchantId) => counts.delete(merchantId));
    await this.inSteps((client) => compactRollups(client, isForAll ? undefined : due), signal);
    if (isForAll) this.compactedAllAtMs = Date.now();
  }

  private async expire(): Promise<void> {
    const horizonMs = Date.now() - this.config.retentionMs;
    await this.database.manager.delete(SetAsideRow, { createdAt: LessThan(new Date(horizonMs)) });
    const expired: Work<Slice[]> = async (client) => (await readSlices(client)).filter(({ toMs }) => toMs <= horizonMs);
    if ((await reading(this.database, expired)).length === 0) return;
    await writing(this.database, async (client) => {
      for (const slice of await expired(client)) await dropSlice(client, slice);
    });
  }

  private async inSteps(step: Work<boolean>, signal: AbortSignal): Promise<void> {
    while ((await writing(this.database, step)) && !signal.aborted);
  }
}
