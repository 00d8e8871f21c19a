import { spawnSync } from 'node:child_process';
import { delimiter, resolve } from 'node:path';

/** Runs a command with the project's tools on the PATH. If it fails, so does this process. */
export function shell(command) {
  const env = { ...process.env, PATH: resolve('node_modules/.bin') + delimiter + process.env.PATH };
  // Standard output stays free for whatever runs next, such as `npm pack --json`.
  const { status } = spawnSync(command, { shell: true, env, stdio: ['inherit', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}
