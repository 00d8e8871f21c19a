import type { Merchant } from '#domain/account.js';
import type { Settings } from '../settings/settings.js';
import { ApiKeyRow } from './api-key.entity.js';
import { hashOfKey } from './api-keys.js';
import { MerchantRow } from './merchant.entity.js';

const isUsable = (key: ApiKeyRow): boolean => !key.revoked && (!key.expiresAt || key.expiresAt.getTime() > Date.now());

/** Every merchant and every usable key, in memory. */
export class AccountCache {
  private readonly merchants = new Map<string, Merchant>();
  private readonly subAccountIds = new Map<string, Set<string>>();
  private readonly keys = new Map<string, ApiKeyRow>();
  private sweepAtSize = 1024;

  constructor(settings: Settings) {
    settings.follow(MerchantRow, (rows) => rows.forEach((row) => this.putMerchant(row)));
    settings.follow(ApiKeyRow, (rows) => rows.forEach((row) => this.putKey(row)));
  }

  merchant(id: string): Merchant | undefined {
    return this.merchants.get(id);
  }

  /** The merchant `id`, if it is `platform` itself or one of its sub-accounts. */
  within(platform: Merchant, id: string): Merchant | undefined {
    const merchant = this.merchants.get(id);
    return id === platform.id || merchant?.platformId === platform.id ? merchant : undefined;
  }

  subAccountIdsOf(platformId: string): string[] {
    return [...(this.subAccountIds.get(platformId) ?? [])];
  }

  key(apiKey: string): ApiKeyRow | undefined {
    const key = this.keys.get(hashOfKey(apiKey));
    return key && isUsable(key) ? key : undefined;
  }

  private putMerchant({ id, name, platformId, sandbox }: MerchantRow): void {
    this.merchants.set(id, { id, name, platformId: platformId ?? undefined, sandbox });
    if (platformId)
      this.subAccountIds.set(platformId, (this.subAccountIds.get(platformId) ?? new Set<string>()).add(id));
  }

  private putKey(row: ApiKeyRow): void {
    this.keys.set(row.hash, row);
    if (this.keys.size < this.sweepAtSize) return;
    // Console links would otherwise pile up for as long as the process lives.
    for (const key of this.keys.values()) if (!isUsable(key)) this.keys.delete(key.hash);
    this.sweepAtSize = Math.max(this.sweepAtSize, this.keys.size * 2);
  }
}
