import { type Browser, chromium } from 'playwright-core';
import { findOnPath } from './prerequisites.js';

/** Without these, Chromium calls Google's hosts by itself. */
const OFFLINE = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];

/** The system's own Chromium, headless, for the console's tests and benchmark. */
export async function launchChromium(): Promise<Browser> {
  const executablePath = findOnPath('chromium');
  if (!executablePath) throw new Error('chromium is not on the PATH. `npm test` installs it.');
  return chromium.launch({ executablePath, args: [...OFFLINE, '--disable-gpu', '--no-first-run'] });
}
