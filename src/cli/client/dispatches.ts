import type { Command } from 'commander';
import { apiAction, apiCommand, command } from './command.js';
import { attemptLines, statusOf } from './dispatch-history.js';
import { DISPATCH_FILTERS } from './filters.js';
import { listCommand } from './listing.js';
import { fieldLines, jsonLine } from './output.js';
import { print } from './terminal.js';

export function addDispatchCommands(program: Command): void {
  const dispatches = command(program, 'dispatches', "each event's journey to each endpoint");

  listCommand(dispatches, {
    description: 'list dispatches',
    filters: DISPATCH_FILTERS,
    fetch: (malote, query) => malote.dispatches.list(query),
    columns: {
      ID: (dispatch) => dispatch.id,
      CREATED: (dispatch) => dispatch.createdAt,
      STATUS: statusOf,
      ATTEMPTS: (dispatch) => dispatch.attempts,
      ANSWER: (dispatch) => dispatch.responseStatusCode,
      TYPE: (dispatch) => dispatch.event,
      ENDPOINT: (dispatch) => dispatch.endpoint,
    },
  });
  apiCommand(dispatches, 'show <id>', 'show a dispatch with its attempts').action(
    apiAction(async (malote, flags, id: string) => {
      const dispatch = await malote.dispatches.get(id);
      const { history, ...fields } = dispatch;
      await print(flags.json ? jsonLine(dispatch) : `${fieldLines(fields)}\n\n${await attemptLines(history)}`);
    }),
  );
}
