import type { Command } from 'commander';
import { addKeyCommands, addMerchantCommands } from './accounts.js';
import { action, apiCommand, command, type Flags } from './command.js';
import { addDispatchCommands } from './dispatches.js';
import { addEndpointCommands } from './endpoints.js';
import { addEventCommands } from './events.js';
import { addExportCommand } from './export.js';
import { repeated, whole } from './flags.js';
import type { ListenOptions } from './listen.js';
import { addPublishCommand } from './publish/command.js';
import { addReplayCommands } from './replays.js';

export function addClientCommands(program: Command): void {
  program.commandsGroup('Client commands:');
  addMerchantCommands(program);
  addKeyCommands(program);
  addEndpointCommands(program);
  addPublishCommand(program);
  addEventCommands(program);
  addDispatchCommands(program);
  addReplayCommands(program);
  addExportCommand(program);

  // These two load their code when they run, so that the others start without it.
  command(program, 'listen', 'receive webhooks on this machine, verify them and print them')
    .option('--port <port>', 'on 127.0.0.1; 0 takes a free one', whole(0, 65_535), 9000)
    .option('--secret <secret>', "the endpoint's whsec_ secret; repeat it for several", repeated)
    .option('--status <code>', 'what to answer, to see how failures are retried', whole(200, 599), 200)
    .option('--json', 'print JSON, one object to a line')
    .action(action(async (options: ListenOptions) => (await import('./listen.js')).listen(options)));
  apiCommand(program, 'doctor', 'check this machine, the settings, the servers and the key').action(
    action(async (flags: Flags) => (await import('./doctor/doctor.js')).doctor(flags)),
  );
}
