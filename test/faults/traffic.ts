import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

const TICK_MS = 50;
const FLAKY_FAILURES = 2;
/** On a machine that cannot keep the pace, publishing waits for delivery. */
const MAX_UNDELIVERED = 4000;

/** Eight retries: a chain that forked would make about twice as many requests. */
export const DOOMED_SCHEDULE = Array(8).fill(1.5);

/** Each event goes to one endpoint, and its number says how that endpoint treats it. */
export function fateOf(n: number) {
  if (n % 200 === 0) return 'doomed';
  if (n % 200 < 10) return 'bystander';
  if (n % 50 === 10) return 'flaky';
  return n % 5 === 1 ? 'ordered' : 'steady';
}

const STEADY_ENDPOINTS = 8;
const RESOURCES = 100;

function eventOf(n: number) {
  const fate = fateOf(n);
  // Bystanders succeed on the doomed events' endpoint, which keeps its breaker closed.
  const type = { doomed: 'mixed', bystander: 'mixed', ordered: 'ordered' }[fate] ?? `steady.${n % STEADY_ENDPOINTS}`;
  const resourceId = fate === 'ordered' ? `r${Math.floor(n / 5) % RESOURCES}` : undefined;
  return { type, resourceId, idempotencyKey: `k${n}`, data: { n } };
}

/** A steady stream of numbered events, and the receiver that keeps count of them. */
export class Traffic {
  /** Events 0 to `accepted - 1` have been answered 202. */
  accepted = 0;
  /** Events that the receiver has answered 200. */
  delivered = 0;
  /** Requests for an event that had already been answered 200. */
  duplicates = 0;
  readonly requests: number[] = [];
  readonly isDelivered: boolean[] = [];
  readonly outOfOrder: number[] = [];

  private readonly lastOfResource = new Map();
  private readonly server = createServer({ keepAliveTimeout: 0 }, (request, response) => {
    let body = '';
    request
      .on('data', (chunk) => (body += chunk))
      .on('end', () => response.writeHead(this.judge(JSON.parse(body).data.n)).end());
  });
  private stopAt = Infinity;
  private publishing?: Promise<void>;

  constructor(readonly perSecond: number) {}

  /** `apis` are one merchant's, through each gateway. */
  async start(apis) {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    const url = `http://127.0.0.1:${this.server.address().port}`;
    const patient = [0.3, 2, 8, 8, 8, 8, 8, 8];
    for (let n = 0; n < STEADY_ENDPOINTS; n++)
      await apis[0].newEndpoint(url, { events: [`steady.${n}`], retrySchedule: patient });
    await apis[0].newEndpoint(url, { events: ['ordered'], ordered: true, retrySchedule: patient });
    await apis[0].newEndpoint(url, { events: ['mixed'], retrySchedule: DOOMED_SCHEDULE });
    this.publishing = this.publish(apis);
  }

  async stopAfter(events: number) {
    this.stopAt = events;
    await this.publishing;
  }

  /** How many of the accepted events the receiver will take. */
  get deliverable() {
    return this.accepted - Math.ceil(this.accepted / 200);
  }

  async close() {
    await this.stopAfter(0);
    this.server.close().closeAllConnections();
  }

  /** Like a careful client, it repeats a refused batch, under the same keys, at the next gateway. */
  private async publish(apis) {
    for (let turn = 0; this.accepted < this.stopAt; turn++) {
      const events = Array.from({ length: (this.perSecond * TICK_MS) / 1000 }, (_, n) => eventOf(this.accepted + n));
      const tick = sleep(TICK_MS);
      while (
        (await apis[turn % apis.length].post('/v1/webhooks/events/batch', { events }).catch(() => undefined))
          ?.status !== 202
      ) {
        if (this.stopAt === 0) return;
        await sleep(TICK_MS);
        turn++;
      }
      this.accepted += events.length;
      await tick;
      while (this.deliverable - this.delivered > MAX_UNDELIVERED && this.stopAt > 0) await sleep(TICK_MS);
    }
  }

  private judge(n: number): number {
    const count = (this.requests[n] = (this.requests[n] ?? 0) + 1);
    const fate = fateOf(n);
    const isFlaky = fate === 'flaky' || (fate === 'ordered' && n % 997 === 0);
    if (fate === 'doomed' || (isFlaky && count <= FLAKY_FAILURES)) return 500;
    if (this.isDelivered[n]) this.duplicates++;
    else {
      this.isDelivered[n] = true;
      this.delivered++;
      if (fate === 'ordered') this.checkOrder(n);
    }
    return 200;
  }

  private checkOrder(n: number) {
    const { resourceId } = eventOf(n);
    if (this.lastOfResource.get(resourceId) > n) this.outOfOrder.push(n);
    this.lastOfResource.set(resourceId, n);
  }
}
