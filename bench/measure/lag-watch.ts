import { eventually } from '#local/eventually.js';
import { rest } from '#runtime/loops.js';
import { eventIdIn } from '../load/payloads.js';
import type { Traffic } from '../load/traffic.js';
import type { Api } from '../stack/api.js';

const SAMPLE_EVERY_MS = 500;
const POLLING = { intervalMs: 100, timeoutMs: 120_000 };

/** Times how long after it reaches the receiver a delivery is listed by the API, for a sample of deliveries. */
export class LagWatch {
  worstMs?: number;
  private readonly stopping = new AbortController();
  private readonly watching;
  private sampled;

  constructor(
    private readonly api: Api,
    private readonly traffic: Traffic,
    private readonly signal: AbortSignal,
  ) {
    this.sampled = traffic.lastArrival;
    this.watching = this.watch();
    this.watching.catch(() => undefined);
  }

  /** Resolves when the last delivery is listed. */
  async finish(): Promise<void> {
    this.stopping.abort();
    await this.watching;
    await this.sample();
  }

  private async watch(): Promise<void> {
    const signal = AbortSignal.any([this.signal, this.stopping.signal]);
    for (; !signal.aborted; await rest(SAMPLE_EVERY_MS, signal)) await this.sample();
  }

  private async sample(): Promise<void> {
    const { lastArrival, tally } = this.traffic;
    const eventId = lastArrival && eventIdIn(lastArrival.request);
    if (!eventId || lastArrival === this.sampled) return;
    this.sampled = lastArrival;
    const arrivedAtMs = tally.lastArrivalAtMs;
    const path = `/v1/webhooks/dispatches?eventid=${eventId}&status=delivered&limit=1`;
    const isListed = async () =>
      (await this.api.as(lastArrival.merchant).json<{ total: number }>('GET', path)).total > 0;
    await eventually(() => this.signal.aborted || isListed(), POLLING);
    this.worstMs = Math.max(this.worstMs ?? 0, performance.now() - arrivedAtMs);
  }
}
