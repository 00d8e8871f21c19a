import { type Command, Option } from 'commander';
import type { Malote } from '#client/malote.js';
import { eventJsonOf } from '#client/raw-data.js';
import type { DispatchDetail } from '#client/types.js';
import { apiAction, apiCommand, command, type Flags } from './command.js';
import { dispatchLines } from './dispatch-history.js';
import { EXIT, Failure, failureOf, report } from './failure.js';
import { ENDPOINT, EVENT_FILTERS } from './filters.js';
import { listCommand } from './listing.js';
import { fieldLines, printRecord } from './output.js';
import { oneLine, print, printExactly } from './terminal.js';

async function printPayload(malote: Malote, id: string): Promise<void> {
  const { dataJson, erased } = await malote.events.get(id);
  if (dataJson !== undefined) return printExactly([dataJson]);
  throw erased
    ? new Failure("The payload was erased with the event's subject", EXIT.notFound)
    : new Failure('This key lacks the payloads scope', EXIT.key);
}

async function show(malote: Malote, flags: Flags & { data?: boolean }, id: string): Promise<void> {
  if (flags.data) return printPayload(malote, id);
  const { data, dataJson, dispatches: summaries, ...event } = await malote.events.get(id);
  const dispatches: DispatchDetail[] = [];
  for (const { id } of summaries) dispatches.push(await malote.dispatches.get(id));

  if (flags.json) return print(oneLine(eventJsonOf({ ...event, dispatches, dataJson })));
  await print(fieldLines({ ...event, data: dataJson && oneLine(dataJson) }));
  for (const dispatch of dispatches) await print(`\n${await dispatchLines(dispatch)}`);
  if (dispatches.length === 0) await print('\nNo dispatches.');
}

async function resend(malote: Malote, flags: Flags & { endpoint?: string }, ids: string[]): Promise<void> {
  for (const id of ids) {
    try {
      const receipt = await malote.events.resend(id, { endpointId: flags.endpoint });
      const sentence = receipt.sended ? `Accepted ${id} for resending.` : `No endpoint is subscribed to ${id}.`;
      await printRecord(flags, receipt, sentence);
      if (!receipt.sended) process.exitCode ??= EXIT.undelivered;
    } catch (error) {
      const { message, exitCode, advice } = failureOf(error);
      report(new Failure(`${id}: ${message}`, exitCode, advice));
      if (exitCode === EXIT.unreachable || exitCode === EXIT.key) return;
    }
  }
}

export function addEventCommands(program: Command): void {
  const events = command(program, 'events', 'find events, and see what became of them');

  listCommand(events, {
    description: 'list events',
    filters: { ...EVENT_FILTERS, ...ENDPOINT },
    fetch: (malote, query) => malote.events.list(query),
    columns: {
      ID: (event) => event.id,
      CREATED: (event) => event.createdAt,
      STATUS: (event) => event.status,
      DISPATCHES: (event) => event.dispatches.length,
      TYPE: (event) => event.type,
      'RESOURCE ID': (event) => event.resourceId,
    },
  });
  apiCommand(events, 'show <id>', 'show an event with its dispatches and their attempts')
    .addOption(new Option('--data', 'print only the payload, byte for byte').conflicts('json'))
    .action(apiAction(show));

  apiCommand(program, 'resend <eventIds...>', 'send events again; for many, use replay')
    .option('--endpoint <id>', 'only to this endpoint')
    .action(apiAction(resend));
}
