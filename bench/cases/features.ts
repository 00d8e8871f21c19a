import { newAuthority } from '#local/certificates.js';
import type { Bench, Case, TrafficPlan } from '../bench.js';
import { answering, failingOnce, slow } from '../load/behaviours.js';
import { inBatches, oneByOne, throughKafka } from '../load/inlets.js';
import { single } from './basics.js';

const RESOURCES = 10_000;

/** An event about a person, who has agreed to its being sent to advertising partners. */
export const CONVERSION = {
  fields: (serial: number) => ({ subjectId: `person-${serial}`, consent: { ad_user_data: 'granted' } }),
  data: {
    url: 'https://shop.example/thanks',
    user: { email: 'buyer@example.test', phone: '+55 11 91234-5678', userAgent: 'Mozilla/5.0', clientId: '1.2' },
  },
} satisfies TrafficPlan;

const eventNames = { 'order.paid': 'Purchase' };

export const META: TrafficPlan = {
  ...CONVERSION,
  settings: { kind: 'meta', config: { pixelId: '1234', accessToken: 'stand-in', eventNames } },
  behaviour: answering({ events_received: 1, messages: [], fbtrace_id: 'AbCdEfGhIjK' }),
};

/** `single` with one thing changed. */
const feature = (
  name: string,
  about: string,
  plan: TrafficPlan | ((bench: Bench) => TrafficPlan | Promise<TrafficPlan>),
): Case => ({
  name,
  about,
  async run(bench) {
    const traffic = await bench.traffic(typeof plan === 'function' ? await plan(bench) : plan);
    const measurement = await bench.flood(traffic);
    const singleRate = bench.rateOf(single.name);
    bench.report({ ...measurement, figures: { shareOfSingle: singleRate && measurement.perSecond / singleRate } });
  },
});

export const features = [
  single,
  feature('idempotent', 'Each publish has an idempotency key', ({ connections }) => ({
    inlet: oneByOne(connections, (serial) => `idempotency-key: order-${serial}\r\n`),
  })),
  feature('batch', 'Published in batches', ({ connections }) => ({ inlet: inBatches(connections) })),
  feature('ingest', 'Written to malote.ingest', async ({ stack }) => {
    const platform = await stack.admin.newMerchant();
    await stack.stop('SIGTERM');
    await stack.start({ env: { MALOTE_INGEST_MERCHANT: platform.merchantId } });
    return { platform, inlet: throughKafka((await stack.openCore()).log) };
  }),
  feature('retries', 'Every second event fails once', () => ({
    settings: { retrySchedule: [0.25] },
    behaviour: failingOnce((serial) => serial % 2 === 1),
  })),
  feature('ordered', 'An ordered endpoint, over 10,000 resources', {
    settings: { ordered: true },
    fields: (serial) => ({ resourceId: `order-${serial % RESOURCES}` }),
  }),
  feature('filter', 'A payload filter that every event passes', {
    settings: { filter: { value: { $gte: 1000 }, currency: { $in: ['BRL', 'USD'] } } },
  }),
  feature('https', 'An HTTPS receiver with a private CA', async (bench) => {
    const { ca, server } = newAuthority();
    return { settings: { tls: { ca } }, receiver: await bench.receiver(server) };
  }),
  feature('slow', 'Receivers that take 100 ms, for 50 merchants', { merchants: 50, behaviour: slow(100) }),
  feature('merchants', 'A thousand merchants, each with an endpoint', { merchants: 1000 }),
  feature('selectwin', 'The selectwin kind', { settings: { kind: 'selectwin' } }),
  feature('postback', 'The postback kind', {
    ...CONVERSION,
    settings: { kind: 'postback' },
    urlSuffix: '?order={data.orderId}&amount={data.value}&txid={idempotencyKey}',
  }),
  feature('meta', 'The meta kind, to a stand-in', META),
  feature('tiktok', 'The tiktok kind, to a stand-in', {
    ...CONVERSION,
    settings: { kind: 'tiktok', config: { pixelCode: 'C1234', accessToken: 'stand-in', eventNames } },
    behaviour: answering({ code: 0, message: 'OK', request_id: '20270101000000ABCDEF', data: {} }),
  }),
  feature('ga4', 'The ga4 kind, to a stand-in', {
    ...CONVERSION,
    settings: { kind: 'ga4', config: { measurementId: 'G-1234', apiSecret: 'stand-in', eventNames } },
  }),
];
