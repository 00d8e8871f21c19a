import type { Merchant } from '#domain/account.js';
import type { Settings } from '../settings/settings.js';
import { EventTypeRow } from './event-type.entity.js';

/** Every catalogue, in memory. */
export class CatalogueCache {
  private readonly byMerchant = new Map<string, Map<string, EventTypeRow>>();

  constructor(settings: Settings) {
    settings.follow(EventTypeRow, (rows) => rows.forEach((row) => this.put(row)));
  }

  /** The platform's entry comes before a sub-account's own. */
  entry({ id, platformId }: Merchant, type: string): EventTypeRow | undefined {
    const inherited = platformId === undefined ? undefined : this.byMerchant.get(platformId)?.get(type);
    return inherited ?? this.byMerchant.get(id)?.get(type);
  }

  private put(row: EventTypeRow): void {
    const entries = this.byMerchant.get(row.merchantId) ?? new Map<string, EventTypeRow>();
    if (row.deleted) entries.delete(row.name);
    else entries.set(row.name, row);
    this.byMerchant.set(row.merchantId, entries);
  }
}
