import { Not, IsNull } from 'typeorm';
import { WAITING_ON } from '#domain/endpoint.js';
import type { Database } from '#store/database.js';
import { EndpointHealthRow } from '#store/delivery/endpoint-health.entity.js';
import { metrics } from '../metrics.js';
import type { Health } from './gate.js';

const ROWS_PER_WRITE = 1000;

export const WELL: Health = { waitingOn: null, failingSince: null, breakerOpenedAt: null, throttledUntil: null };

const isWell = (health: Health): boolean => Object.values(health).every((value) => value === null);

/** Shows endpoints' health to the gateway, and to the next owner. Only changes are written. */
export class HealthBoard {
  /** What is stored for each of this dispatcher's endpoints that is not well. */
  private readonly shown = new Map<string, string>();

  constructor(private readonly database: Database) {}

  async read(isWanted: (endpointId: string) => boolean): Promise<EndpointHealthRow[]> {
    const where = [{ waitingOn: Not(IsNull()) }, { failingSince: Not(IsNull()) }];
    const rows = (await this.database.manager.findBy(EndpointHealthRow, where as object[])).filter((row) =>
      isWanted(row.endpointId),
    );
    for (const { endpointId } of rows) this.shown.set(endpointId, 'inherited');
    return rows;
  }

  isShownUnwell(endpointId: string): boolean {
    return this.shown.has(endpointId);
  }

  async show(all: [endpointId: string, health: Health][]): Promise<void> {
    for (const on of WAITING_ON)
      metrics.waiting.set({ on }, all.filter(([, health]) => health.waitingOn === on).length);
    const textOf = (health: Health) => (isWell(health) ? undefined : JSON.stringify(health));
    const changed = all.filter(([endpointId, health]) => textOf(health) !== this.shown.get(endpointId));
    while (changed.length > 0) {
      const chunk = changed.splice(0, ROWS_PER_WRITE);
      const rows = chunk.map(([endpointId, health]) => ({ endpointId, ...health, updatedAt: new Date() }));
      await this.database.manager.upsert(EndpointHealthRow, rows, ['endpointId']);
      for (const [endpointId, health] of chunk) {
        if (isWell(health)) this.shown.delete(endpointId);
        else this.shown.set(endpointId, textOf(health)!);
      }
    }
  }
}
