import { Malote } from '#client/malote.js';
import { baseUrlOf } from '#client/urls.js';
import { readDevCredentials } from '#local/dev-credentials.js';
import type { Environment } from '#runtime/config.js';
import { EXIT, Failure } from './failure.js';

export interface ConnectionFlags {
  url?: string;
  key?: string;
  admin?: boolean;
  account?: string;
}

const firstGiven = (...values: (string | undefined)[]) => values.map((value) => value?.trim()).find(Boolean);

/** From the flags, then the environment, then what `malote dev` left in the data folder. */
export function connectionOf(flags: ConnectionFlags, environment: Environment = process.env) {
  const dev = readDevCredentials(environment);
  const local = `http://127.0.0.1:${firstGiven(environment.MALOTE_PORT) ?? 8080}`;
  const url = baseUrlOf(firstGiven(flags.url, environment.MALOTE_URL, dev?.url) ?? local);
  // The development keys go to the server that made them, and to no other.
  const own = dev && baseUrlOf(dev.url) === url.replace('//localhost:', '//127.0.0.1:') ? dev : undefined;
  const key = flags.admin
    ? firstGiven(flags.key, environment.MALOTE_ADMIN_KEY, own?.adminKey)
    : firstGiven(flags.key, environment.MALOTE_API_KEY, own?.apiKey);
  return { url, key, account: flags.account };
}

export function connect(flags: ConnectionFlags): Malote {
  const { url, key, account } = connectionOf(flags);
  if (key) return new Malote({ url, key, account, maxRetries: 3 });
  const setting = flags.admin ? 'MALOTE_ADMIN_KEY' : 'MALOTE_API_KEY';
  const advice = `Give --key, set ${setting}, or run this in the folder where \`malote dev\` runs.`;
  throw new Failure(`There is no key for ${url}`, EXIT.key, advice);
}
