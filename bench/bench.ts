import type { EndpointSettings } from '#domain/endpoint.js';
import { type Behaviour, healthy } from './load/behaviours.js';
import { Connections } from './load/connections.js';
import { type Inlet, oneByOne } from './load/inlets.js';
import { payloads } from './load/payloads.js';
import { type Identity, Receiver } from './load/receiver.js';
import { Traffic } from './load/traffic.js';
import { measure, type Measurement } from './measure/measure.js';
import { startProfiles } from './measure/profile.js';
import type { Options } from './options.js';
import type { Figures, Report } from './report.js';
import type { Api, Merchant } from './stack/api.js';
import type { Stack, StackOptions } from './stack/stack.js';

const SET_UP_CALLS = 32;
const MAX_ENDPOINTS_BY_API = 100;
const PROGRESS_EVERY_MS = 10_000;

export interface Case {
  name: string;
  about: string;
  stack?: StackOptions;
  /** Cases of one run that name the same store follow each other on one Malote, and keep its data. */
  store?: string;
  run(bench: Bench): Promise<void>;
}

/** By default: one merchant publishes 1 KB events, one a request, to one healthy webhook endpoint. */
export interface TrafficPlan {
  /** `--merchants` and `--bytes` override these two. */
  merchants?: number;
  bytes?: number;
  /** Makes the merchants its sub-accounts. */
  platform?: Merchant;
  /** For each merchant. */
  endpoints?: number;
  settings?: Partial<EndpointSettings>;
  /** Added to each endpoint's URL. */
  urlSuffix?: string;
  /** Says whether an endpoint that was just made will do for its slot. If not, it is deleted and made again. */
  fits?: (endpointId: string, slot: number) => boolean;
  /** Added to each event, and to its `data`. */
  fields?: (serial: number) => object;
  data?: object;
  inlet?: Inlet;
  behaviour?: Behaviour;
  receiver?: Receiver;
}

/** What a case works with: a running Malote of its own, and the means to load and measure it. */
export class Bench {
  readonly connections;
  private readonly receivers: Receiver[] = [];
  private readonly streams: Traffic[] = [];
  private readonly ticker = setInterval(() => this.showProgress(), PROGRESS_EVERY_MS);
  private step = 'setting up';

  constructor(
    readonly name: string,
    readonly options: Options,
    readonly stack: Stack,
    private readonly output: Report,
    /** Aborted when the case is over, or Malote has died. */
    readonly signal: AbortSignal,
  ) {
    this.connections = new Connections(stack.serving('gateway').port);
  }

  get duplicated(): number {
    return this.streams.reduce((sum, { tally }) => sum + tally.duplicated, 0);
  }

  api(merchant: Merchant): Api {
    return this.stack.admin.as(merchant);
  }

  /** Names the step in the progress lines, which come every ten seconds. */
  doing(step: string): void {
    this.step = step;
  }

  async receiver(identity?: Identity): Promise<Receiver> {
    const receiver = await Receiver.start(identity);
    this.receivers.push(receiver);
    return receiver;
  }

  /** Runs `task` for each number below `count`, several at a time. */
  async times<T>(what: string, count: number, task: (n: number) => Promise<T>): Promise<T[]> {
    const results = new Array<T>(count);
    let next = 0;
    const work = async () => {
      for (let n; (n = next++) < count; results[n] = await task(n)) {
        this.signal.throwIfAborted();
        this.doing(`${what}, ${n} of ${count}`);
      }
    };
    await Promise.all(Array.from({ length: SET_UP_CALLS }, work));
    return results;
  }

  /** Makes the merchants and their endpoints. */
  async traffic(plan: TrafficPlan = {}): Promise<Traffic> {
    const { merchants: merchantCount = plan.merchants ?? 1, bytes = plan.bytes ?? 1000, payload } = this.options;
    const { endpoints: fanout = 1, fields, behaviour = healthy, inlet = oneByOne(this.connections) } = plan;
    const parent = plan.platform ? this.api(plan.platform) : this.stack.admin;
    const merchants = await this.times('making merchants', merchantCount, () => parent.newMerchant());
    const dataOf = payloads(payload, bytes, plan.data);
    const openingOf = (serial: number) =>
      fields ? JSON.stringify({ type: 'order.paid', ...fields(serial) }).slice(0, -1) : '{"type":"order.paid"';
    const eventOf = (serial: number) => `${openingOf(serial)},"data":${dataOf(serial)}}`;
    const { signal } = this;
    const traffic = new Traffic({ merchants, fanout, eventBytes: bytes, eventOf, inlet, behaviour, signal });
    await this.subscribe(traffic, plan.receiver ?? (await this.receiver()), plan);
    this.streams.push(traffic);
    return traffic;
  }

  /** Runs `load` and waits for its deliveries. `label` tells apart the measurements of one case. */
  async measure(traffic: Traffic | Traffic[], load: () => Promise<unknown>, label?: string): Promise<Measurement> {
    const { profile } = this.options;
    this.doing(`measuring ${label ?? ''}`.trim());
    const saveProfiles = profile && startProfiles(this.stack, profile, this.nameOf(label));
    const measurement = await measure(this.stack, [traffic].flat(), load, this.signal);
    if (saveProfiles) await saveProfiles();
    return measurement;
  }

  /** Warms up with `load`, and then measures it for `--seconds`. */
  async sustain(traffic: Traffic, load: (seconds: number) => Promise<void>, label?: string): Promise<Measurement> {
    await this.warmUp(traffic, load);
    return this.measure(traffic, () => load(this.options.seconds), label);
  }

  async warmUp(traffic: Traffic, load = (seconds: number) => traffic.flood({ seconds })): Promise<void> {
    this.doing('warming up');
    await measure(this.stack, [traffic], () => load(this.options.warmUp), this.signal);
  }

  /** Measures the top rate. */
  flood(traffic: Traffic, label?: string): Promise<Measurement> {
    return this.sustain(traffic, (seconds) => traffic.flood({ seconds }), label);
  }

  /** Prints a row: a measurement, the case's own figures, or both. */
  report({ label, ...row }: Partial<Measurement> & { label?: string; figures?: Figures }): void {
    this.output.add({ name: this.nameOf(label), ...row });
  }

  /** The rate of a case that came earlier in this run. */
  rateOf(name: string): number | undefined {
    return this.output.rows.findLast((row) => row.name === name)?.perSecond;
  }

  close(): void {
    clearInterval(this.ticker);
    this.connections.close();
    for (const receiver of this.receivers) receiver.close();
  }

  private async subscribe(traffic: Traffic, receiver: Receiver, plan: TrafficPlan): Promise<void> {
    const { settings, urlSuffix = '', fits = () => true } = plan;
    const { merchants, tally, endpoints } = traffic;
    const wanted = merchants.flatMap((merchant) =>
      Array.from({ length: tally.fanout }, (_, slot) => {
        const url = receiver.add(traffic.routeFor(merchant, slot)) + urlSuffix;
        return { merchant, merchantId: merchant.merchantId, slot, url };
      }),
    );
    const copies = wanted.length > MAX_ENDPOINTS_BY_API ? wanted.splice(1) : [];
    await this.times('making endpoints', wanted.length, async (n) => {
      const { merchant, slot, url } = wanted[n]!;
      const body = { endpoint: url, events: ['*'], ...settings };
      for (;;) {
        const { id } = await this.api(merchant).json<{ id: string }>('POST', '/v1/webhooks/endpoints', body);
        if (fits(id, slot)) return endpoints.push({ id, merchant });
        await this.api(merchant).text('DELETE', `/v1/webhooks/endpoints/${id}`);
      }
    });
    if (copies.length === 0) return;
    this.doing(`writing ${copies.length} endpoints`);
    const { copyEndpoint } = await import('./stack/copy-endpoint.js');
    const ids = await copyEndpoint(await this.stack.openCore(), endpoints[0]!.id, copies);
    ids.forEach((id, n) => endpoints.push({ id, merchant: copies[n]!.merchant }));
  }

  private nameOf(label?: string): string {
    return label ? `${this.name}: ${label}` : this.name;
  }

  private showProgress(): void {
    const total = (key: 'delivered' | 'owed') => this.streams.reduce((sum, { tally }) => sum + tally[key], 0);
    this.output.progress(`${this.name}: ${this.step} (${total('delivered')} delivered, ${total('owed')} owed)`);
  }
}
