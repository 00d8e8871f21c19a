import type { Command } from 'commander';

/** Each action imports its own code, so that client commands start without loading the server. */
export function addServerCommands(program: Command): void {
  program
    .command('dev')
    .description('run every role on this machine, with its own Kafka, Postgres and keys')
    .action(async () => (await import('./dev.js')).runDev());

  program
    .command('serve')
    .description('run in production, on the Kafka and Postgres that the environment names')
    .option('--role <roles...>', 'any of gateway, dispatcher, projector, scheduler, with commas (default: all)')
    .action(async ({ role }: { role?: string[] }) => (await import('./serve.js')).runServe(role));

  program
    .command('rebuild')
    .description('make the read model anew from Kafka, while delivery goes on; sends nothing')
    .action(async () => (await import('./rebuild.js')).runRebuild());

  const setAside = program.command('set-aside').description('records in Kafka that Malote could not read');
  setAside
    .command('list')
    .description('show where each was, and why it could not be read')
    .option('--json', 'print JSON Lines')
    .action(async (options: { json?: boolean }) => (await import('./set-aside.js')).listSetAside(options));
  setAside
    .command('send-back')
    .description('append records to their partitions again, once a release can read them')
    .argument('[places...]', 'as the list shows them: topic/partition@offset')
    .option('--all', 'every record that is set aside')
    .action(async (places: string[], options: { all?: boolean }) =>
      (await import('./set-aside.js')).sendBack(places, options),
    );
}
