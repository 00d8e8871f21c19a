import type { Command } from 'commander';
import type { Malote } from '#client/malote.js';
import { connect, type ConnectionFlags } from './connection.js';
import { EXIT, Failure, failureOf, report } from './failure.js';
import { withDateFlags } from './filters.js';

export interface Flags extends ConnectionFlags {
  json?: boolean;
}

/** A command or group whose mistakes of usage exit with their own code. */
export const command = (parent: Command, name: string, description: string): Command =>
  parent
    .command(name, { isDefault: name === 'list' })
    .description(description)
    .exitOverride(({ exitCode }) => process.exit(exitCode && EXIT.usage));

export const apiCommand = (parent: Command, name: string, description: string): Command =>
  command(parent, name, description)
    .optionsGroup('Connection and output:')
    .option('--url <url>', 'where Malote is (default: MALOTE_URL, or that of `malote dev`)')
    .option('--key <key>', 'an API key (default: MALOTE_API_KEY, or that of `malote dev`)')
    .option('--admin', 'use the admin key: MALOTE_ADMIN_KEY, or that of `malote dev`')
    .option('--account <merchantId>', 'act as this sub-account, or with --admin as any merchant')
    .option('--json', 'print JSON, one object to a line')
    .optionsGroup('Options:');

/** A reader that has had enough, such as `head`, is no error. */
function leaveIfUnread(error: NodeJS.ErrnoException): never {
  if (error.code !== 'EPIPE') report(error);
  process.exit();
}

/** An action that takes the flags and then the arguments, and whose failures become messages and exit codes. */
export const action = <Given, Args extends unknown[]>(work: (flags: Given, ...args: Args) => Promise<void>) =>
  async function (this: Command): Promise<void> {
    process.stdout.on('error', leaveIfUnread);
    try {
      await work(this.opts() as Given, ...(this.processedArgs as Args));
    } catch (error) {
      const { message, exitCode, advice } = failureOf(error);
      report(new Failure(withDateFlags(message), exitCode, advice));
    }
  };

export const apiAction = <Given extends Flags, Args extends unknown[] = string[]>(
  work: (malote: Malote, flags: Given, ...args: Args) => Promise<void>,
) => action((flags: Given, ...args: Args) => work(connect(flags), flags, ...args));
