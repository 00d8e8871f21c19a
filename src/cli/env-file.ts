import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import type { Environment } from '#runtime/config.js';

/** Adds the file's settings, if there is one, to those that the environment does not have already. */
export async function loadEnvFile(path: string, environment: Environment): Promise<void> {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return;
  const bytes = readFileSync(path);
  if (!isUtf8(bytes) || bytes.includes(0)) {
    const { SetupError } = await import('#runtime/config.js');
    throw new SetupError(`${path} is saved as UTF-16 or another encoding that is not UTF-8. Save it as UTF-8.`);
  }
  const { parse } = await import('dotenv');
  for (const [name, value] of Object.entries(parse(new TextDecoder().decode(bytes)))) environment[name] ??= value;
}
