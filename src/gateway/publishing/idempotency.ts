import { hash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import type { Attribution, EventHeader } from '#domain/event.js';
import { Refusal } from '#domain/refusal.js';
import { Batcher } from '#runtime/batcher.js';
import { persist, Repeater, reportFailure, within } from '#runtime/loops.js';
import { Database } from '#store/database.js';
import {
  abandon,
  type Claim,
  claimAll,
  type ClaimOutcome,
  type Lease,
  LEASE_MS,
  markDone,
  sweepClaims,
  withdraw,
} from '#store/idempotency/claims.js';
import { Settings } from '#store/settings/settings.js';
import { databaseIsAway } from '../http/errors.js';

const QUERY_PATIENCE_MS = 2500;
const RACE_PATIENCE_MS = LEASE_MS + 1000;
const DONE_SPACING_MS = 20;
const SWEEP_EVERY_MS = 60_000;
const SWEEP_ROWS = 5000;

const digest = (text: string): string => hash('sha256', text, 'base64url').slice(0, 22);
const sorted = (record: object | undefined) => record && Object.entries(record).sort(([a], [b]) => (a < b ? -1 : 1));

/** Two bodies are the same when they make the same event, however their fields are ordered or spaced. */
export function claimOf(event: EventHeader, attribution: Attribution | undefined): Claim {
  const { type, payloadHash, resource, resourceId, tags, occurredAtMs, schemaVersion, subjectKey, consent } = event;
  const fields = [type, payloadHash, resource, resourceId, tags, occurredAtMs, schemaVersion, subjectKey];
  return {
    name: digest(event.merchantId + event.idempotencyKey!),
    bodyHash: digest(JSON.stringify([fields, sorted(consent), sorted(attribution)])),
    eventId: event.id,
  };
}

const isLease = (outcome: ClaimOutcome): outcome is Lease => outcome.status === 'leased';

/** Claims keys in statements shared by every request under way. A 202 waits for one commit; marking done follows it. */
@Injectable()
export class Idempotency implements OnModuleInit, OnApplicationShutdown {
  private readonly claiming = new Batcher((requests: Claim[][]) => this.claimTogether(requests));
  private readonly finishing = new Batcher(
    (leases: Lease[][]) => this.finishTogether(leases.flat()),
    () => DONE_SPACING_MS,
  );
  private sweeper?: Repeater;

  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
  ) {}

  onModuleInit(): void {
    this.sweeper = new Repeater('sweeping idempotency keys', SWEEP_EVERY_MS, async (signal) => {
      while (!signal.aborted && (await this.promptly(sweepClaims(this.database.pool, SWEEP_ROWS))) === SWEEP_ROWS);
    });
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all([this.sweeper?.stop(), this.finishing.settled()]);
  }

  /**
   * Calls `append` once, when no other call holds any of the keys, with each claim's outcome. With `allOrNothing`,
   * a conflict leaves every key as it was and nothing is appended.
   */
  async run(
    claims: Claim[],
    allOrNothing: boolean,
    append: (outcomes: ClaimOutcome[]) => Promise<unknown>,
  ): Promise<ClaimOutcome[]> {
    const giveUpAtMs = Date.now() + RACE_PATIENCE_MS;
    for (let waitMs = 5; ; waitMs = Math.min(waitMs * 2, 200)) {
      if (!this.settings.isReachable) throw databaseIsAway();
      const outcomes = (await this.claiming.add(claims)).get(claims)!;
      const isRefused = allOrNothing && outcomes.some(({ status }) => status === 'conflict');
      if (!isRefused && !outcomes.some(({ status }) => status === 'busy')) return this.complete(outcomes, append);

      // Nothing is held while waiting, so two batches that share keys cannot wait for each other.
      await this.giveBack(claims, outcomes);
      if (isRefused) return outcomes;
      if (Date.now() > giveUpAtMs)
        throw new Refusal('unavailable', 'Another call with this idempotency key is under way');
      await sleep(waitMs * (1 + Math.random()));
    }
  }

  private async complete(
    outcomes: ClaimOutcome[],
    append: (outcomes: ClaimOutcome[]) => Promise<unknown>,
  ): Promise<ClaimOutcome[]> {
    const leases = outcomes.filter(isLease);
    try {
      await append(outcomes);
    } catch (error) {
      abandon(this.database.pool, leases).catch((cause) => reportFailure('releasing idempotency keys', cause));
      throw error;
    }
    if (leases.length > 0) void this.finishing.add(leases);
    return outcomes;
  }

  private async giveBack(claims: Claim[], outcomes: ClaimOutcome[]): Promise<void> {
    const ownIds = new Set(claims.map(({ eventId }) => eventId));
    const leases = outcomes.filter(isLease);
    const [made, inherited] = [true, false].map((own) => leases.filter(({ eventId }) => ownIds.has(eventId) === own));
    await this.promptly(Promise.all([withdraw(this.database.pool, made!), abandon(this.database.pool, inherited!)]));
  }

  private async claimTogether(requests: Claim[][]): Promise<Map<Claim[], ClaimOutcome[]>> {
    const outcomes = await this.promptly(claimAll(this.database.pool, requests.flat()));
    let taken = 0;
    return new Map(requests.map((claims) => [claims, outcomes.slice(taken, (taken += claims.length))]));
  }

  private async finishTogether(leases: Lease[]): Promise<void> {
    const step = 'marking idempotency keys done';
    const giveUpAtMs = Date.now() + LEASE_MS;
    const attempt = () => this.promptly(markDone(this.database.pool, leases));
    await persist(step, attempt, () => Date.now() > giveUpAtMs).catch((error) => reportFailure(step, error));
  }

  private promptly<T>(query: Promise<T>): Promise<T> {
    return within(QUERY_PATIENCE_MS, query, databaseIsAway);
  }
}
