import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Environment } from '#runtime/config.js';

export interface DevCredentials {
  url: string;
  merchantId: string;
  apiKey: string;
  /** Absent when `malote dev` took it from the environment. */
  adminKey?: string;
}

export const CREDENTIALS_FILE = 'credentials.json';

export const dataDirOf = (environment: Environment): string =>
  resolve(environment.MALOTE_DATA_DIR?.trim() || '.malote');

/** What `malote dev` last left in the data folder, if it has run there. Loads nothing of the server. */
export function readDevCredentials(environment: Environment = process.env): DevCredentials | undefined {
  const file = join(dataDirOf(environment), CREDENTIALS_FILE);
  return existsSync(file) ? (JSON.parse(readFileSync(file, 'utf8')) as DevCredentials) : undefined;
}
