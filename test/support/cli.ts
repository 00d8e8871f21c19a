import { fileURLToPath } from 'node:url';
import { NodeProcess, type ProcessOptions } from '#local/node-process.js';

export { plainEnv } from '#local/node-process.js';

export const MAIN = fileURLToPath(new URL('../../dist/src/main.js', import.meta.url));

export type Env = Record<string, string | undefined>;

/** The built `malote` command, running: by default in the run's scratch folder, away from the developer's `.env`. */
export class Cli extends NodeProcess {
  constructor(args: string[], { cwd = process.env.TEST_DIR, ...options }: ProcessOptions = {}) {
    super([MAIN, ...args], { cwd, ...options });
  }
}

/** Runs a `malote` command to its end. */
export async function runCli(args: string[], options?: ProcessOptions) {
  const cli = new Cli(args, options);
  const code = await cli.exited;
  return { code, stdout: cli.stdout, stderr: cli.stderr };
}
