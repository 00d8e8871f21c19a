import type { Page } from 'playwright-core';
import { launchChromium } from '#local/chromium.js';
import { type Malote, startMalote } from './malote.js';

/**
 * One Malote and one browser for a test file. Every test also fails if a page threw, broke the content security
 * policy, or asked another host for anything.
 */
export function useConsole() {
  let browser;
  const harness = {
    malote: undefined as unknown as Malote,
    faults: [] as string[],

    /** A new tab with storage of its own. With a key it is signed in, as a link would do it. */
    async open(path: string, key?: string, options = {}): Promise<Page> {
      const { url } = harness.malote;
      const page: Page = await browser.newPage({ baseURL: url, reducedMotion: 'reduce', ...options });
      page.setDefaultTimeout(30_000);
      page.on('pageerror', (error) => harness.faults.push(error.message));
      page.on('request', (request) => new URL(request.url()).origin !== url && harness.faults.push(request.url()));
      await page.exposeFunction('reportViolation', (directive) => harness.faults.push(`violated ${directive}`));
      await page.addInitScript(
        `addEventListener('securitypolicyviolation', (e) => reportViolation(e.violatedDirective))`,
      );
      await page.goto(key ? `${path}#token=${key}` : path);
      return page;
    },
  };

  beforeAll(async () => {
    harness.malote = await startMalote();
    browser = await launchChromium();
  });
  afterEach(async () => {
    for (const context of browser?.contexts() ?? []) await context.close();
    expect(harness.faults.splice(0)).toEqual([]);
  });
  afterAll(() => Promise.all([browser?.close(), harness.malote?.close()]));
  return harness;
}
