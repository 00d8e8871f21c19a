import { setTimeout as sleep } from 'node:timers/promises';
import { request } from 'undici';
import type { Replay } from '../../src/gateway/replays/replay.dto.js';
import type { Bench, Case } from '../bench.js';
import { healthy } from '../load/behaviours.js';
import { statusOf } from '../load/connections.js';
import { inBatches } from '../load/inlets.js';
import type { Traffic } from '../load/traffic.js';
import { sum } from '../measure/usage.js';
import type { Merchant } from '../stack/api.js';
import { residentMiBOf } from '../stack/proc.js';

const REPLAYS = '/v1/webhooks/replays';
const LIVE_PER_SECOND = 200;
const SAMPLE_MS = 250;

/** Publishes in batches until the stream has `count` events, and waits until all have arrived. */
async function fill(bench: Bench, traffic: Traffic, count: number): Promise<void> {
  bench.doing(`publishing ${count} events`);
  traffic.inlet = inBatches(bench.connections);
  await traffic.flood({ events: count - traffic.tally.delivered });
  await traffic.drain();
}

/** The most memory that Malote's processes held together in each quarter of `work`. */
async function memoryDuring({ stack }: Bench, work: Promise<unknown>): Promise<number[]> {
  const samples: number[] = [];
  const sample = () => samples.push(sum(stack.serves.map(({ pid }) => residentMiBOf(pid))));
  const timer = setInterval(sample, SAMPLE_MS);
  await work.finally(() => clearInterval(timer));
  sample();
  const quarterOf = (n: number) =>
    samples.slice(Math.floor(n * samples.length), Math.ceil((n + 0.25) * samples.length));
  return [0, 0.25, 0.5, 0.75].map((from) => Math.max(...quarterOf(from)));
}

/** Replays every merchant's whole history. Gives how long the slowest creation took, and a wait for completion. */
async function replayAll(bench: Bench, { tally, merchants }: Traffic) {
  for (let serial = 0; serial < tally.sent; serial++) tally.expectAgain(serial);
  const startAtMs = performance.now();
  const apis = merchants.map((merchant) => bench.api(merchant));
  const replays = await bench.times('making replays', apis.length, (n) =>
    apis[n]!.json<Replay>('POST', REPLAYS, { filter: {} }),
  );
  const completed = async () => {
    for (const [n, { id }] of replays.entries()) {
      while ((await apis[n]!.json<Replay>('GET', `${REPLAYS}/${id}`)).status !== 'completed') {
        await sleep(SAMPLE_MS, undefined, { signal: bench.signal });
      }
    }
  };
  return { createMs: performance.now() - startAtMs, completed };
}

const replay: Case = {
  name: 'replay',
  about: '--count events (1,000,000) replayed beside a live endpoint, and again with the gateway killed midway',
  stack: { apart: ['gateway'] },
  async run(bench) {
    const { count = 1_000_000 } = bench.options;
    const [history, live] = [await bench.traffic(), await bench.traffic()];
    const livePerSecond = (await bench.flood(await bench.traffic(), 'live')).perSecond;
    await fill(bench, history, count);
    const besideLive = async (work: Promise<unknown>) => {
      live.tally.untilArrival.reset();
      await Promise.all([work, live.pace(LIVE_PER_SECOND, work)]);
      await live.drain();
      return { liveP99Ms: live.tally.untilArrival.percentileMs(99), liveLost: live.tally.owed };
    };

    let figures = {};
    const whole = await bench.measure(history, async () => {
      const { createMs, completed } = await replayAll(bench, history);
      const draining = history.drain();
      const [memoryMiB, beside] = await Promise.all([memoryDuring(bench, draining), besideLive(draining)]);
      figures = { createMs, memoryMiB, ...beside };
      if (history.tally.owed === 0) await completed();
    });
    // Time since the replay was asked for is no latency.
    const row = { ...whole, p50Ms: undefined, p99Ms: undefined };
    bench.report({ ...row, figures: { livePerSecond, ofLiveRate: whole.perSecond / livePerSecond, ...figures } });

    bench.doing('replaying through a kill');
    const { tally } = history;
    const [startAtMs, duplicatedBefore] = [performance.now(), tally.duplicated];
    const { completed } = await replayAll(bench, history);
    while (tally.owed > count / 2) await sleep(10, undefined, { signal: bench.signal });
    await bench.stack.restart('gateway', 'SIGKILL');
    const beside = await besideLive(history.drain());
    if (tally.owed === 0) await completed();
    const perSecond = (count - tally.owed) / ((tally.lastArrivalAtMs - startAtMs) / 1000);
    const duplicated = tally.duplicated - duplicatedBefore;
    bench.report({ label: 'killed', perSecond, lost: tally.owed, duplicated, figures: beside });
  },
};

const resend: Case = {
  name: 'resend',
  about: '--count delivered events (20,000) resent one a request, with the rate limit lifted',
  stack: { env: { MALOTE_RESENDS_PER_MINUTE: '100000000' } },
  async run(bench) {
    const { count = 20_000 } = bench.options;
    if (bench.options.merchants) throw new Error('This case has one merchant');
    const ids: string[] = [];
    const traffic = await bench.traffic({
      behaviour(socket, serial, received) {
        ids[serial] ??= /webhook-id: (\w+)/.exec(received)![1]!;
        return healthy(socket, serial, received);
      },
    });
    await fill(bench, traffic, count);
    const resendOne = async (serial: number) => {
      if (!ids[serial]) return;
      traffic.tally.expectAgain(serial);
      const answer = await bench.connections.post(
        `/v1/webhooks/events/${ids[serial]}`,
        traffic.merchants[0]!.apiKey,
        '',
      );
      if (statusOf(answer) !== 200) throw new Error(`A resend was answered:\n${answer}`);
    };
    bench.report(await bench.measure(traffic, () => bench.times('resending', ids.length, resendOne)));
  },
};

async function linesExported(bench: Bench, { apiKey }: Merchant, format: string): Promise<number> {
  const url = `${bench.stack.admin.url}/v1/webhooks/dispatches/export?format=${format}`;
  const { statusCode, body } = await request(url, { headers: { selectkey: apiKey }, signal: bench.signal });
  if (statusCode !== 200) throw new Error(`An export was answered ${statusCode}: ${await body.text()}`);
  let lines = format === 'csv' ? -1 : 0;
  for await (const chunk of body as AsyncIterable<Buffer>) {
    for (let at = 0; (at = chunk.indexOf('\n', at) + 1) > 0;) lines++;
  }
  return lines;
}

const auditExport: Case = {
  name: 'export',
  about: '--count audit lines (1,000,000) streamed as CSV and as JSON Lines',
  async run(bench) {
    const { count = 1_000_000 } = bench.options;
    const traffic = await bench.traffic();
    // A measurement ends only when the read model has caught up.
    await bench.measure(traffic, () => fill(bench, traffic, count), 'filling');
    const { merchants } = traffic;
    for (const label of ['csv', 'jsonl']) {
      const startAtMs = performance.now();
      const exporting = bench.times(`exporting ${label}`, merchants.length, (n) =>
        linesExported(bench, merchants[n]!, label),
      );
      const memoryMiB = await memoryDuring(bench, exporting);
      const lines = sum(await exporting);
      const perSecond = lines / ((performance.now() - startAtMs) / 1000);
      bench.report({ label, perSecond, lost: count - lines, figures: { memoryMiB } });
    }
  },
};

export const recovery = [replay, resend, auditExport];
