import type { Endpoint } from '#domain/endpoint.js';
import type { OwnedPartition } from '#log/owned-partition.js';
import { rest } from '#runtime/loops.js';
import { RecentMap } from '../flow/recent-map.js';
import type { Health } from './gate.js';
import type { Tenancy } from './holdings.js';
import { Lane } from './lane.js';
import type { Sending } from './sending.js';

const REMEMBERED_DISPATCHES = 25_000;
const LEAVING_PATIENCE_MS = 20_000;
const SETTLING_PATIENCE_MS = 3000;

/** The lanes of one queue partition, for as long as this process owns it. */
export class Shard implements Tenancy {
  readonly lanes = new Map<string, Lane>();
  readonly concluded = new RecentMap<number>(REMEMBERED_DISPATCHES);
  readonly ownedSinceMs = Date.now();
  phase: Tenancy['phase'] = 'serving';
  unsettled = 0;

  constructor(
    readonly partition: OwnedPartition,
    private readonly sending: Sending,
  ) {}

  laneOf(endpoint: Endpoint, health?: Health): Lane {
    let lane = this.lanes.get(endpoint.id);
    if (!lane) this.lanes.set(endpoint.id, (lane = new Lane(endpoint, this, this.sending, health)));
    return lane;
  }

  /** Lets every request end and be recorded. Prompt endpoints are served for as long as slow ones are waited for. */
  async drain(): Promise<void> {
    const someLane = (holds: (lane: Lane) => boolean) => [...this.lanes.values()].some(holds);
    this.advanceTo('leaving');
    await waitWhile(() => someLane((lane) => lane.isSending && lane.isSlow(Date.now())), LEAVING_PATIENCE_MS);
    this.advanceTo('closed');
    await waitWhile(() => someLane((lane) => lane.isSending), Infinity);
    await waitWhile(() => this.unsettled > 0, SETTLING_PATIENCE_MS);
  }

  abandon(): void {
    this.advanceTo('closed');
    for (const lane of this.lanes.values()) lane.abandon();
  }

  private advanceTo(phase: Tenancy['phase']): void {
    if (this.phase !== 'closed') this.phase = phase;
  }
}

async function waitWhile(holds: () => boolean, patienceMs: number): Promise<void> {
  for (const untilMs = Date.now() + patienceMs; holds() && Date.now() < untilMs;) await rest(10);
}
