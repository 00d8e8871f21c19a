import type { Command } from 'commander';
import { Failure } from './failure.js';
import { repeated, whole } from './flags.js';
import type { ListenOptions } from './listen.js';
import { note } from './terminal.js';

export function addClientCommands(program: Command): void {
  program
    .command('listen')
    .description('receive webhooks on this machine, verify them and print them')
    .option('--port <port>', 'on 127.0.0.1; 0 takes a free one', whole(0, 65_535), 9000)
    .option('--secret <secret>', "the endpoint's whsec_ secret; repeat it for several", repeated)
    .option('--status <code>', 'what to answer, to see how failures are retried', whole(200, 599), 200)
    .option('--json', 'print JSON Lines')
    .action(async (options: ListenOptions) => {
      try {
        await (await import('./listen.js')).listen(options);
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        note(error.message);
        process.exitCode = error.exitCode;
      }
    });
}
