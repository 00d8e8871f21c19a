import { randomUUID } from 'node:crypto';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { LessThan } from 'typeorm';
import { Batcher } from '#runtime/batcher.js';
import { Config } from '#runtime/config.js';
import { Repeater, reportFailure, rest } from '#runtime/loops.js';
import { Database } from '#store/database.js';
import { leaseReplays, releaseReplays } from '#store/replays/replay-leases.js';
import { ReplayRow } from '#store/replays/replay.entity.js';
import { Interrupted, ReplayRun } from './replay-run.js';
import { Workshop } from './workshop.js';

const RENEW_MS = 1000;
const EXPIRE_EVERY_MS = 60_000;
const STOP_PATIENCE_MS = 3000;

/** Runs the replays whose lease this gateway holds. */
@Injectable()
export class ReplayRunner implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly owner = randomUUID();
  private readonly runs = new Map<string, { stopping: AbortController; ended: Promise<void> }>();
  private readonly rounds = new Batcher<void>(() => this.renew());
  private chores: Repeater[] = [];

  constructor(
    private readonly config: Config,
    private readonly database: Database,
    private readonly workshop: Workshop,
  ) {}

  onApplicationBootstrap(): void {
    this.chores = [
      new Repeater('leasing replays', RENEW_MS, () => this.rounds.add()),
      new Repeater('dropping expired replays', EXPIRE_EVERY_MS, () => this.expire()),
    ];
  }

  /** A stop that is cut short only leaves the leases to run out. */
  async onModuleDestroy(): Promise<void> {
    const stopped = new AbortController();
    await Promise.race([this.stop(), rest(STOP_PATIENCE_MS, stopped.signal)]);
    stopped.abort();
  }

  /** Looks for work now, without waiting for the next renewal. */
  wake(): void {
    this.rounds.add().catch((error: unknown) => reportFailure('leasing replays', error));
  }

  private async renew(): Promise<void> {
    const held = new Set(await leaseReplays(this.database, this.owner));
    for (const [id, { stopping }] of this.runs) if (!held.has(id)) stopping.abort();
    for (const id of held) {
      if (this.runs.has(id)) continue;
      const stopping = new AbortController();
      this.runs.set(id, { stopping, ended: this.run(id, stopping.signal) });
    }
  }

  /** However it ends, the next renewal starts another if the replay is still running. */
  private async run(id: string, signal: AbortSignal): Promise<void> {
    try {
      const replay = await this.database.manager.findOneByOrFail(ReplayRow, { id });
      await new ReplayRun(replay, this.workshop, signal).run();
    } catch (error) {
      if (!signal.aborted && !(error instanceof Interrupted)) reportFailure('running a replay', error);
    } finally {
      this.runs.delete(id);
    }
  }

  private async stop(): Promise<void> {
    await Promise.all(this.chores.map((chore) => chore.stop()));
    await this.rounds.settled();
    const runs = [...this.runs.values()];
    for (const { stopping } of runs) stopping.abort();
    await Promise.all(runs.map(({ ended }) => ended));
    await releaseReplays(this.database, this.owner).catch((error: unknown) =>
      reportFailure('releasing replays', error),
    );
  }

  private async expire(): Promise<void> {
    const horizon = new Date(Date.now() - this.config.retentionMs);
    await this.database.manager.delete(ReplayRow, { finishedAt: LessThan(horizon) });
  }
}
