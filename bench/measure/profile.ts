import { copyFile, mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { eventually } from '#local/eventually.js';
import { ROLES } from '#runtime/config.js';
import { threadsOf } from '../stack/proc.js';
import type { Stack } from '../stack/stack.js';

/** Profiles every role's thread, through the thread probe. The function that it gives ends that and saves the files. */
export function startProfiles({ serves, dir }: Stack, outDir: string, label: string): () => Promise<void> {
  const toggle = () => serves.forEach(({ pid }) => process.kill(pid, 'SIGUSR2'));
  const names = serves.flatMap(({ pid }) => threadsOf(pid).map(({ name }) => name));
  const threads = new Set(names.filter((name) => ROLES.some((role) => name.startsWith(role))));
  toggle();
  return async () => {
    toggle();
    await mkdir(outDir, { recursive: true });
    for (const thread of threads) {
      const written = join(dir, `${thread}.cpuprofile`);
      await eventually(() => copyFile(written, join(outDir, `${label.replace(/\W+/g, '-')}.${thread}.cpuprofile`)));
      await rm(written);
    }
  };
}
