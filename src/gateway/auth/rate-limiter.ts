import { LRUCache } from 'lru-cache';
import { Refusal } from '#domain/refusal.js';

const MERCHANTS_REMEMBERED = 100_000;

/** A token bucket for each merchant, which holds one period's allowance. */
export class RateLimiter {
  private readonly buckets = new LRUCache<string, { tokens: number; atMs: number }>({ max: MERCHANTS_REMEMBERED });

  /** `what` completes "At most 200", as in "reads a second". */
  constructor(
    private readonly allowance: number,
    private readonly periodMs: number,
    private readonly what: string,
  ) {}

  /** Throws `rateLimited` when the merchant has none left. */
  take(merchantId: string, nowMs = performance.now()): void {
    const msPerToken = this.periodMs / this.allowance;
    const bucket = this.buckets.get(merchantId);
    const tokens = bucket
      ? Math.min(this.allowance, bucket.tokens + (nowMs - bucket.atMs) / msPerToken)
      : this.allowance;
    if (tokens < 1) {
      const retryAfterSeconds = ((1 - tokens) * msPerToken) / 1000;
      throw new Refusal('rateLimited', `At most ${this.allowance} ${this.what}`, { retryAfterSeconds });
    }
    this.buckets.set(merchantId, { tokens: tokens - 1, atMs: nowMs });
  }
}
