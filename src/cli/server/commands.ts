import type { Command } from 'commander';

/** Each action imports its own code, so that client commands start without loading the server. */
export function addServerCommands(program: Command): void {
  program
    .command('serve')
    .description('run in production, on the Kafka and Postgres that the environment names')
    .option('--role <roles...>', 'any of gateway, dispatcher, projector, scheduler, with commas (default: all)')
    .action(async ({ role }: { role?: string[] }) => (await import('./serve.js')).runServe(role));
}
