import { type Command, InvalidArgumentError } from 'commander';
import type { EndpointChanges } from '#client/types.js';
import type { Flags } from './command.js';
import { commaList, decimal, jsonObject, whole } from './flags.js';

export interface SettingFlags extends Flags, EndpointChanges {
  header?: Record<string, string>;
  timeout?: number;
  settings?: EndpointChanges;
  clear?: string[];
}

function header(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value] = /^([^:]+):(.*)$/s.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError("It must be a name, a colon and a value, as in 'X-Team: billing'.");
  return { ...earlier, [name.trim()]: value!.trim() };
}

function authorization(text: string): EndpointChanges['authorization'] {
  const [, type, value] = /^(\S+)\s+(.+)$/s.exec(text.trim()) ?? [];
  if (!type) throw new InvalidArgumentError("It must be a type and a value, as in 'Bearer TOKEN'.");
  return { type, value: value! };
}

export const addSettingFlags = (command: Command): Command =>
  command
    .option('--events <list>', "the types that it gets; 'order.*' and '*' match many", commaList)
    .option('--name <name>', 'for people')
    .option('--external-id <id>', 'your own id for it; making it again finds the one that exists')
    .option('--kind <kind>', 'webhook, selectwin, postback, meta, tiktok or ga4')
    .option('--config <json>', "the kind's own settings, or @file", jsonObject)
    .option('--header <name: value>', 'sent with each request; repeat it for several', header)
    .option('--authorization <type value>', "such as 'Bearer TOKEN'", authorization)
    .option('--timeout <seconds>', 'for a whole request', decimal)
    .option('--retry-schedule <list>', "seconds before each retry; '' for one attempt", (text) =>
      commaList(text).map(decimal),
    )
    .option('--rate-limit <number>', 'requests a second', decimal)
    .option('--max-concurrency <number>', 'requests in flight', whole(1))
    .option('--ordered', 'events with one resourceId arrive in order')
    .option('--no-ordered', 'they need not')
    .option('--enabled', 'send to it')
    .option('--no-enabled', 'suppress its dispatches, to be replayed later')
    .option('--filter <json>', 'a condition on the payload, or @file', jsonObject)
    .option(
      '--settings <json>',
      'any fields of the API, or @file, which keeps credentials out of the history',
      jsonObject,
    );

/** Flags win over `--settings`. */
export function settingsOf(flags: SettingFlags): EndpointChanges {
  const {
    url,
    key,
    admin,
    account,
    json,
    header: headers,
    timeout: timeoutSeconds,
    settings,
    clear = [],
    ...named
  } = flags;
  const given = Object.entries({ ...named, headers, timeoutSeconds }).filter(([, value]) => value !== undefined);
  return { ...settings, ...Object.fromEntries(clear.map((name) => [name, null])), ...Object.fromEntries(given) };
}
