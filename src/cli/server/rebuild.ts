import { rebuild, type RebuildProgress } from '../../projector/rebuild.js';
import { usingCore } from './using-core.js';

const LOG_EVERY_MS = 5000;

const count = (value: number): string => value.toLocaleString('en');

/** One line that is redrawn on a terminal; elsewhere a line every few seconds. */
function progressDisplay(): (progress: RebuildProgress) => void {
  let loggedAtMs = 0;
  return ({ done, total }) => {
    const line = `Read ${count(done)} of ${count(total)} records (${total ? Math.floor((100 * done) / total) : 100}%)`;
    if (process.stderr.isTTY) process.stderr.write(`${line}\r`);
    else if (Date.now() - loggedAtMs >= LOG_EVERY_MS) {
      loggedAtMs = Date.now();
      console.error(line);
    }
  };
}

export const runRebuild = (): Promise<void> =>
  usingCore(async (core) => {
    console.error('Rebuilding the read model from Kafka. Delivery and reads go on meanwhile.');
    const { done, unreadable } = await rebuild(core, progressDisplay());
    if (process.stderr.isTTY) console.error();
    console.log(`Rebuilt the read model from ${count(done)} records.`);
    if (unreadable > 0) console.log(`${count(unreadable)} could not be read: see malote set-aside list.`);
  });
