const ACTIVE_FOR_MS = 3000;

/** Divides the window evenly among merchants, and then among each one's replays. One that is stuck takes no part. */
export class Shares {
  private readonly byMerchant = new Map<string, Map<string, number>>();

  noteActive({ id, merchantId }: { id: string; merchantId: string }, nowMs: number): void {
    this.byMerchant.set(merchantId, (this.byMerchant.get(merchantId) ?? new Map<string, number>()).set(id, nowMs));
  }

  of({ id, merchantId }: { id: string; merchantId: string }, nowMs: number): number {
    for (const [owner, replays] of this.byMerchant) {
      for (const [replayId, atMs] of replays) if (atMs < nowMs - ACTIVE_FOR_MS) replays.delete(replayId);
      if (replays.size === 0) this.byMerchant.delete(owner);
    }
    const siblings = this.byMerchant.get(merchantId);
    const merchants = this.byMerchant.size + (siblings ? 0 : 1);
    return 1 / merchants / ((siblings?.size ?? 0) + (siblings?.has(id) ? 0 : 1));
  }
}
