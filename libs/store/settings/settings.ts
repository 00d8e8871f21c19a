import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { And, type EntityManager, type EntityTarget, type FindManyOptions, LessThanOrEqual, MoreThan } from 'typeorm';
import { Refusal } from '#domain/refusal.js';
import { Batcher } from '#runtime/batcher.js';
import { Repeater, within } from '#runtime/loops.js';
import type { Database } from '../database.js';

const POLL_MS = 200;
const CHECK_TIMEOUT_MS = 1000;
const REVISIONS_PER_READ = 5000;
const TURN_PATIENCE_MS = 10_000;

/** Work that a revocation must stop starts only if the last good check began less than this long ago. */
export const FRESH_FOR_MS = 500;

export interface Revised {
  revision: number;
}

type Feed = (afterRevision: number, throughRevision: number) => Promise<void>;

/**
 * Every change to a setting takes the next revision and stamps its rows with it. Processes keep the settings in
 * memory and read only the rows stamped since they last looked. Rows are marked, never deleted.
 */
export class Settings {
  /** Everything up to this revision is in memory. */
  revision = 0;
  isReachable = true;

  private checkedAtMs = -Infinity;
  private readonly feeds: Feed[] = [];
  private readonly checks = new Batcher<void>(() => this.check());
  // Changes that queued for the clock inside Postgres would take every connection, and look like an outage.
  private readonly inTurn = pLimit(2);
  private poller?: Repeater;

  constructor(private readonly database: Database) {}

  /** Hands `apply` every row of the entity, then each row that changes. Call it before `start`. */
  follow<Row extends Revised>(entity: EntityTarget<Row>, apply: (rows: Row[]) => void): void {
    this.feeds.push(async (after, through) => {
      const where = { revision: And(MoreThan(after), LessThanOrEqual(through)) };
      const rows = await this.database.manager.find(entity, {
        where,
        order: { revision: 'ASC' },
      } as FindManyOptions<Row>);
      if (rows.length > 0) apply(rows);
    });
  }

  async start(): Promise<void> {
    await this.refresh();
    this.poller = new Repeater('reading settings', POLL_MS, () => this.refresh());
  }

  async stop(): Promise<void> {
    await this.poller?.stop();
  }

  /** Resolves once every change committed before this call is in memory. */
  refresh(): Promise<void> {
    return this.checks.add();
  }

  /** Like `refresh`, but while Postgres is away the last known settings serve. */
  async refreshIfReachable(): Promise<void> {
    if (this.isReachable) await this.refresh().catch(() => undefined);
  }

  /** Resolves once `revision` is in memory; rejects if it is not and Postgres is away. */
  async reach(revision: number): Promise<void> {
    if (this.revision < revision) await this.refresh();
  }

  get isFresh(): boolean {
    return this.isReachable && performance.now() - this.checkedAtMs < FRESH_FOR_MS;
  }

  /** Changes run one at a time across the cluster, so `write` may check before it writes. */
  async change<T>(write: (manager: EntityManager, revision: number) => Promise<T>): Promise<T> {
    const giveUpAtMs = Date.now() + TURN_PATIENCE_MS;
    const result = await this.inTurn(() => {
      if (Date.now() > giveUpAtMs)
        throw new Refusal('unavailable', 'Too many changes are waiting. This one was not made.');
      return this.database.transaction(async (manager) => {
        const [[clock]] = await manager.query<[[Revised]]>(
          'UPDATE settings_clock SET revision = revision + 1 RETURNING revision',
        );
        return write(manager, clock.revision);
      });
    });
    await this.refreshIfReachable();
    return result;
  }

  /** Like `change`, but resolves only when no process that is still fresh can be unaware of it. */
  async changeEverywhere<T>(write: (manager: EntityManager, revision: number) => Promise<T>): Promise<T> {
    const result = await this.change(write);
    await sleep(FRESH_FOR_MS);
    return result;
  }

  private async check(): Promise<void> {
    const startedAtMs = performance.now();
    try {
      const reading = this.database.pool.query<Revised>({
        name: 'settings-clock',
        text: 'SELECT revision FROM settings_clock',
      });
      const { rows } = await within(CHECK_TIMEOUT_MS, reading, () => new Error('Postgres did not answer in time'));
      const latest = rows[0]!.revision;
      while (this.revision < latest) {
        const through = Math.min(latest, this.revision + REVISIONS_PER_READ);
        await Promise.all(this.feeds.map((feed) => feed(this.revision, through)));
        this.revision = through;
      }
      this.checkedAtMs = startedAtMs;
      this.isReachable = true;
    } catch (error) {
      this.isReachable = false;
      throw error;
    }
  }
}
