import type { Browser } from 'playwright-core';
import type { Bench, Case } from '../bench.js';
import { historyOf, ON_HISTORY } from '../load/shared-history.js';
import { Latencies } from '../load/tally.js';
import type { Merchant } from '../stack/api.js';

const LOADS = 5;
const ROWS = 'tbody tr';
const CHART = '.recharts-bar-rectangle';

/** `shows` selects something that is there only when the page has its data. */
type Visit = [label: string, path: string, shows: string, merchant?: Merchant];

/** Runs in the page. It gives the time from navigation to the first frame with the data and nothing still loading. */
const watch = (shows: string): string => `
  window.shownAfterMs = new Promise(function check(resolve, reject) {
    const failure = document.querySelector('[role=alert]');
    if (failure) return reject(new Error(failure.textContent));
    const isShown = document.querySelector(${JSON.stringify(shows)}) && !document.querySelector('[aria-busy=true]');
    requestAnimationFrame(() => (isShown ? resolve(performance.now()) : check(resolve, reject)));
  })`;

/** Each load is a first visit: a new tab with nothing cached. */
async function load(browser: Browser, url: string, shows: string): Promise<number> {
  const page = await browser.newPage();
  await page.addInitScript(watch(shows));
  await page.goto(url, { waitUntil: 'commit' });
  const shownAfterMs = Number(await (await page.waitForFunction('window.shownAfterMs')).jsonValue());
  await page.close();
  return shownAfterMs;
}

async function visitsOf(bench: Bench): Promise<Visit[]> {
  const { main, platform, samples } = await historyOf(bench);
  const [{ id: eventId }, { id: endpointId }] = [samples[samples.length >> 1]!, main.endpoints[0]!];
  await bench.api(main).json('POST', '/v1/webhooks/replays', { filter: { tag: 'none' } });
  return [
    ['overview', '/', CHART],
    ['overview, 30 days', '/?range=30d', CHART],
    ['overview, platform', '/?range=30d&subaccounts=true', CHART, platform],
    ['events', '/events', ROWS],
    ['events, filtered', `/events?status=failed&type=order.paid&endpoint=${endpointId}`, ROWS],
    ['event', `/events/${eventId}`, 'article'],
    ['dead letters', '/dead-letters', ROWS],
    ['dead letters, all', '/dead-letters?show=all', ROWS],
    ['replays', '/replays', ROWS],
    ['endpoints', '/endpoints', ROWS],
    ['endpoint', `/endpoints/${endpointId}`, 'dl'],
    ['endpoint form', `/endpoints/${endpointId}/edit`, 'form'],
    ['sub-accounts', '/sub-accounts', ROWS, platform],
  ];
}

export const consolePages: Case = {
  name: 'console',
  about: 'Each page in Chromium, on a first visit, until its data shows. With reads, the history is seeded once',
  ...ON_HISTORY,
  async run(bench) {
    const { launchChromium } = await import('#local/chromium.js');
    const browser = await launchChromium();
    try {
      const { main, count } = await historyOf(bench);
      const { url } = bench.stack.admin;
      // The browser's own start is not the console's.
      await load(browser, url, 'form');
      let worstMs = 0;
      for (const [label, path, shows, { apiKey } = main] of await visitsOf(bench)) {
        bench.doing(`loading ${label}`);
        const latencies = new Latencies();
        for (let n = 0; n < LOADS; n++) latencies.add(await load(browser, `${url}${path}#token=${apiKey}`, shows));
        const maxMs = latencies.percentileMs(100)!;
        bench.report({ label, figures: { p50Ms: latencies.percentileMs(50), maxMs } });
        worstMs = Math.max(worstMs, maxMs);
      }
      bench.report({ figures: { events: count, worstMs } });
    } finally {
      await browser.close();
    }
  },
};
