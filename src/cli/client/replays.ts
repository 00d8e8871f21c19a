import type { Command } from 'commander';
import type { Malote } from '#client/malote.js';
import { sleep } from '#client/retry.js';
import type { Replay } from '#client/types.js';
import { apiAction, apiCommand, command, type Flags } from './command.js';
import { EXIT, Failure } from './failure.js';
import { addFilters, DATE_FILTERS, EVENT_FILTERS, queryOf } from './filters.js';
import { commaList, decimal } from './flags.js';
import { listCommand } from './listing.js';
import { printRecord } from './output.js';
import { counted, Progress } from './progress.js';
import { note } from './terminal.js';

const FILTERS = { ...EVENT_FILTERS, ...DATE_FILTERS };
const WAIT = 'follow it until it is completed or canceled';
const LOOK_EVERY_MS = 500;
/** About two minutes: a replay outlives a restart of the gateway, and so should the wait for it. */
const RETRIES_WHILE_WAITING = 20;

interface ReplayFlags extends Flags {
  endpoint?: string;
  rate?: number;
  all?: boolean;
  dryRun?: boolean;
  wait?: boolean;
}

const tallyOf = ({ status, delivered, deadLetter, suppressed }: Replay): string =>
  `${status}: ${delivered} delivered, ${counted(deadLetter, 'dead letter')}, ${suppressed} suppressed`;

/** The share of events gone through, times the share of their dispatches that have ended. */
const fractionOf = ({ matched, processed, queued, delivered, deadLetter, suppressed }: Replay): number =>
  (processed / (matched || 1)) * (queued === 0 ? 1 : (delivered + deadLetter + suppressed) / queued);

async function follow(malote: Malote, flags: Flags, replay: Replay): Promise<void> {
  const progress = new Progress();
  try {
    while (replay.status === 'running' || replay.status === 'paused') {
      progress.show(tallyOf(replay), fractionOf(replay));
      await sleep(LOOK_EVERY_MS);
      replay = await malote.replays.get(replay.id!, { maxRetries: RETRIES_WHILE_WAITING });
    }
  } finally {
    progress.clear();
  }
  await printRecord(flags, replay, `${replay.id} is ${tallyOf(replay)}.`);
  if (replay.status === 'canceled' || replay.deadLetter > 0) process.exitCode = EXIT.undelivered;
}

async function start(malote: Malote, flags: ReplayFlags): Promise<void> {
  const { endpoint: endpointId, rate: ratePerSecond, dryRun } = flags;
  const filter = queryOf(flags, FILTERS);
  if (Object.keys(filter).every((name) => name === 'subaccounts') && !flags.all && !dryRun) {
    throw new Failure('This would send every event again. Give a filter, such as --status failed, or --all.');
  }
  const replay = await malote.replays.create({ filter, endpointId, ratePerSecond, dryRun });
  const events = counted(replay.matched, 'event');
  if (dryRun) return printRecord(flags, replay, `${events} would be replayed.`);
  if (!flags.wait) return printRecord(flags, replay, `Replaying ${events} as ${replay.id}.`);
  note(`Replaying ${events} as ${replay.id}. Ctrl-C ends the wait, not the replay.`);
  await follow(malote, flags, replay);
}

export function addReplayCommands(program: Command): void {
  addFilters(apiCommand(program, 'replay', 'send a range of history again, oldest first'), FILTERS)
    .option('--endpoint <id>', 'only to this endpoint; --status is then judged for it alone')
    .option('--all', 'every event; needed when there is no filter')
    .option('--rate <number>', 'events a second', decimal)
    .option('--dry-run', 'only count the events that match')
    .option('--wait', WAIT)
    .action(apiAction(start));

  const replays = command(program, 'replays', 'follow, pause, resume or cancel replays');
  listCommand(replays, {
    description: 'list replays',
    filters: { status: ['--status <list>', 'running, paused, canceled, completed', commaList] },
    fetch: (malote, query) => malote.replays.list(query),
    columns: {
      ID: (replay) => replay.id,
      CREATED: (replay) => replay.createdAt,
      STATUS: (replay) => replay.status,
      MATCHED: (replay) => replay.matched,
      DELIVERED: (replay) => replay.delivered,
      'DEAD LETTERS': (replay) => replay.deadLetter,
      SUPPRESSED: (replay) => replay.suppressed,
    },
  });
  apiCommand(replays, 'show <id>', 'show how far it has come')
    .option('--wait', WAIT)
    .action(
      apiAction(async (malote, flags: ReplayFlags, id: string) => {
        const replay = await malote.replays.get(id);
        await (flags.wait ? follow(malote, flags, replay) : printRecord(flags, replay));
      }),
    );
  for (const verb of ['pause', 'resume', 'cancel'] as const) {
    apiCommand(replays, `${verb} <id>`, `${verb} it`).action(
      apiAction(async (malote, flags, id: string) => {
        const replay = await malote.replays[verb](id);
        await printRecord(flags, replay, `${id} is ${tallyOf(replay)}.`);
      }),
    );
  }
}
