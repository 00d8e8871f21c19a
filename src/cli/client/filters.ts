import { type Command, Option } from 'commander';
import { commaList, moment } from './flags.js';

type Filter = [flag: string, description: string, parse?: (text: string, earlier?: never) => unknown];

/** By the name of the API's parameter. */
export type Filters = Record<string, Filter>;

export const DATE_FILTERS = {
  daterangegte: ['--since <time>', 'from this date or time, or this long ago: 2026-03-01, 90m, 2h, 7d', moment],
  daterangelte: ['--until <time>', 'up to this time, or to the end of this day', moment],
  daterangegt: ['--after <time>', 'after this time or day', moment],
  daterangelt: ['--before <time>', 'before this time or day', moment],
  daterange: ['--on <date>', 'on this UTC day', moment],
} satisfies Filters;

export const SUB_ACCOUNTS = {
  subaccounts: ['--sub-accounts', "search a platform's sub-accounts too"],
} satisfies Filters;
export const EXTERNAL_ID = { externalid: ['--external-id <id>', 'your own id for it'] } satisfies Filters;
export const ENDPOINT = {
  endpoint: ['--endpoint <id or text>', "an endpoint's id, or part of its URL"],
} satisfies Filters;
const EVENT_ID = { eventid: ['--event <id>', "the event's id"] } satisfies Filters;

export const EVENT_FILTERS = {
  status: ['--status <list>', 'pending, delivered, failed, suppressed', commaList],
  type: ['--type <list>', 'types, or prefixes such as order.*', commaList],
  ...EVENT_ID,
  resource: ['--resource <name>', 'as published'],
  resourceid: ['--resource-id <id>', 'as published'],
  tag: ['--tag <tag>', 'one of its tags'],
  idempotencykey: ['--idempotency-key <key>', 'as published'],
  ...SUB_ACCOUNTS,
} satisfies Filters;

export const DISPATCH_FILTERS = {
  status: ['--status <list>', 'pending, retry_wait, delivered, dead_letter, suppressed', commaList],
  reason: ['--reason <list>', 'why it is a dead letter, or suppressed', commaList],
  ...EVENT_ID,
  ...ENDPOINT,
  responsestatus: ['--response-status <code>', 'the status code of the last answer'],
  onlyerrored: ['--only-errored', 'waiting for a retry, or a dead letter'],
  requestid: ['--request-id <id>', 'made by this resend'],
  replayid: ['--replay <id>', 'made by this replay'],
  ...SUB_ACCOUNTS,
} satisfies Filters;

export function addFilters(command: Command, filters: Filters): Command {
  for (const [flag, description, parse = String] of Object.values(filters)) {
    const option = new Option(flag, description).helpGroup('Filters:');
    command.addOption(option.required ? option.argParser(parse as (text: string) => unknown) : option);
  }
  return command;
}

/** The filters that were given, as the API names them. The gateway checks their values. */
export function queryOf(flags: object, filters: Filters): object {
  const valueOf = ([flag]: Filter) => (flags as Record<string, unknown>)[new Option(flag).attributeName()];
  const values = Object.entries(filters).map(([name, filter]) => [name, valueOf(filter)] as const);
  return Object.fromEntries(values.filter(([, value]) => value !== undefined));
}

/** The names of the other parameters are near enough to their flags. */
export const withDateFlags = (message: string): string =>
  message.replace(
    /(?:filter\.)?(daterange\w*)/g,
    (whole, name: string) => (DATE_FILTERS as Filters)[name]?.[0].split(' ')[0] ?? whole,
  );
