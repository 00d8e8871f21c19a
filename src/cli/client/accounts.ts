import type { Command } from 'commander';
import type { NewKey, NewMerchant } from '#client/types.js';
import { apiAction, apiCommand, command, type Flags } from './command.js';
import { EXTERNAL_ID } from './filters.js';
import { commaList, duration } from './flags.js';
import { listCommand } from './listing.js';
import { printRecord } from './output.js';
import { note } from './terminal.js';

const SCOPES = "any of publish, read, resend, manage, payloads (default: the caller's own)";
const SHOWN_ONCE = 'Keep the key now: it is not shown again.';

export function addMerchantCommands(program: Command): void {
  const merchants = command(program, 'merchants', 'merchants with --admin, or else your sub-accounts');

  listCommand(merchants, {
    description: 'list merchants with --admin, or else your sub-accounts',
    filters: EXTERNAL_ID,
    fetch: (malote, query) => malote.merchants.list(query),
    columns: {
      ID: (merchant) => merchant.merchantId,
      CREATED: (merchant) => merchant.createdAt,
      SANDBOX: (merchant) => merchant.sandbox,
      PLATFORM: (merchant) => merchant.platformId,
      'EXTERNAL ID': (merchant) => merchant.externalId,
      NAME: (merchant) => merchant.name,
    },
  });

  apiCommand(merchants, 'create <name>', 'make a merchant with --admin, or else a sub-account')
    .option('--external-id <id>', 'your own id for it; making it again finds the one that exists')
    .option('--sandbox', 'its keys begin with sl_test_')
    .option('--scopes <list>', `of its first key: ${SCOPES}`, commaList)
    .action(
      apiAction(async (malote, flags: Flags & NewMerchant, name: string) => {
        const { externalId, sandbox, scopes } = flags;
        const merchant = await malote.merchants.create({ name, externalId, sandbox, scopes });
        await printRecord(flags, merchant);
        note(merchant.apiKey ? SHOWN_ONCE : 'It existed already, and was not changed.');
      }),
    );
}

export function addKeyCommands(program: Command): void {
  const keys = command(program, 'keys', "a merchant's API keys");

  listCommand(keys, {
    description: 'list keys',
    fetch: (malote, query) => malote.keys.list(query),
    columns: {
      ID: (key) => key.id,
      KEY: (key) => key.hint,
      SCOPES: (key) => key.scopes.join(),
      EXPIRES: (key) => key.expiresAt,
      NAME: (key) => key.name,
    },
  });

  apiCommand(keys, 'create', 'make a key')
    .option('--name <name>', 'what it is for')
    .option('--scopes <list>', SCOPES, commaList)
    .option('--expires-in <time>', 'such as 2h or 30d', duration)
    .action(
      apiAction(async (malote, flags: Flags & NewKey & { expiresIn?: number }) => {
        const { name, scopes, expiresIn: expiresInSeconds } = flags;
        await printRecord(flags, await malote.keys.create({ name, scopes, expiresInSeconds }));
        note(SHOWN_ONCE);
      }),
    );

  apiCommand(keys, 'revoke <id>', 'revoke a key').action(
    apiAction(async (malote, flags, id: string) => {
      await malote.keys.revoke(id);
      await printRecord(flags, { id, revoked: true }, `Revoked ${id}.`);
    }),
  );
}
