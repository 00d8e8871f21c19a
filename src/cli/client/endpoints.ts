import type { Command } from 'commander';
import type { Malote } from '#client/malote.js';
import type { Endpoint, NewEndpoint } from '#client/types.js';
import { apiAction, apiCommand, command, type Flags } from './command.js';
import { dispatchLines, firstOutcomeOf } from './dispatch-history.js';
import { addSettingFlags, type SettingFlags, settingsOf } from './endpoint-flags.js';
import { EXIT, Failure } from './failure.js';
import { EXTERNAL_ID, SUB_ACCOUNTS } from './filters.js';
import { commaList, duration, whole } from './flags.js';
import { listCommand } from './listing.js';
import { jsonLine, printRecord } from './output.js';
import { note, print } from './terminal.js';

const stateOf = ({ enabled, paused, health }: Endpoint): string =>
  !enabled ? 'disabled' : paused ? 'paused' : health.status;

async function create(malote: Malote, flags: SettingFlags, url?: string): Promise<void> {
  const endpoint = await malote.endpoints.create(settingsOf({ ...flags, endpoint: url }) as NewEndpoint);
  await printRecord(flags, endpoint);
  note(endpoint.secret ? 'Keep the secret now: it is not shown again.' : 'It existed already, and was not changed.');
}

async function update(malote: Malote, flags: SettingFlags, id: string): Promise<void> {
  const changes = settingsOf(flags);
  if (Object.keys(changes).length === 0) throw new Failure('Nothing to change. Its URL is --endpoint; see --help.');
  await printRecord(flags, await malote.endpoints.update(id, changes));
}

async function test(malote: Malote, flags: Flags & { wait?: boolean }, id: string): Promise<void> {
  const ping = await malote.endpoints.test(id);
  if (!flags.wait) return printRecord(flags, ping, `Sent the test event ${ping.eventId} as ${ping.dispatchId}.`);
  const dispatch = await firstOutcomeOf(malote, ping.dispatchId);
  await print(flags.json ? jsonLine(dispatch) : await dispatchLines(dispatch));
  if (dispatch.status !== 'delivered') process.exitCode = EXIT.undelivered;
}

async function rotate(malote: Malote, flags: Flags & { secret?: string; overlap?: number }, id: string): Promise<void> {
  const endpoint = await malote.endpoints.rotateSecret(id, { secret: flags.secret, overlapSeconds: flags.overlap });
  await printRecord(flags, endpoint, endpoint.secret);
  const until = endpoint.previousSecretExpiresAt;
  note(until ? `The old secret signs too until ${until}.` : 'The old secret no longer signs.');
}

export function addEndpointCommands(program: Command): void {
  const endpoints = command(program, 'endpoints', 'where events are delivered');
  const act = (
    name: string,
    description: string,
    done: string,
    work: (malote: Malote, id: string) => Promise<object>,
  ) =>
    apiCommand(endpoints, `${name} <id>`, description).action(
      apiAction(async (malote, flags, id: string) => printRecord(flags, await work(malote, id), `${done} ${id}.`)),
    );

  listCommand(endpoints, {
    description: 'list endpoints',
    filters: { ...EXTERNAL_ID, ...SUB_ACCOUNTS },
    fetch: (malote, query) => malote.endpoints.list(query),
    columns: {
      ID: (endpoint) => endpoint.id,
      KIND: (endpoint) => endpoint.kind,
      STATE: stateOf,
      EVENTS: (endpoint) => endpoint.events.join(),
      URL: (endpoint) => endpoint.endpoint,
      NAME: (endpoint) => endpoint.name,
    },
  });
  addSettingFlags(apiCommand(endpoints, 'create [url]', 'make an endpoint'))
    .option('--secret <secret>', 'your own whsec_ secret, instead of a generated one')
    .action(apiAction(create));
  apiCommand(endpoints, 'show <id>', 'show its settings and health').action(
    apiAction(async (malote, flags, id: string) => printRecord(flags, await malote.endpoints.get(id))),
  );
  addSettingFlags(apiCommand(endpoints, 'update <id>', 'change the settings that are given'))
    .option('--endpoint <url>', 'its URL')
    .option('--clear <fields>', 'remove these, such as rateLimit,filter', commaList)
    .action(apiAction(update));
  act('pause', 'hold its dispatches, without using attempts', 'Paused', (malote, id) => malote.endpoints.pause(id));
  act('resume', 'send what was held, and go on', 'Resumed', (malote, id) => malote.endpoints.resume(id));
  apiCommand(endpoints, 'test <id>', 'send it a webhook.test event')
    .option('--wait', 'show how the first attempt went')
    .action(apiAction(test));
  apiCommand(endpoints, 'rotate-secret <id>', 'give it a new signing secret, and print that')
    .option('--secret <secret>', 'your own whsec_ secret, instead of a generated one')
    .option('--overlap <time>', 'how long the old one signs too (default: 24h)', duration)
    .action(apiAction(rotate));
  act('retry-now', 'make its waiting retries due', 'Released the retries of', (malote, id) =>
    malote.endpoints.retryNow(id),
  );
  listCommand(endpoints, {
    name: 'versions <id>',
    description: 'list the versions of its settings',
    fetch: (malote, query, id: string) => malote.endpoints.versions(id, query),
    columns: {
      VERSION: (version) => version.version,
      CREATED: (version) => version.createdAt,
      ENABLED: (version) => version.enabled,
      PAUSED: (version) => version.paused,
      EVENTS: (version) => version.events.join(),
      URL: (version) => version.endpoint,
    },
  });
  apiCommand(endpoints, 'rollback <id>', 'go back to earlier settings, as a new version')
    .argument('<version>', 'as `versions` lists it', whole(1))
    .action(
      apiAction(async (malote, flags, id: string, version: number) =>
        printRecord(flags, await malote.endpoints.rollback(id, version)),
      ),
    );
  act('delete', 'delete it, and suppress what waits for it', 'Deleted', async (malote, id) => {
    await malote.endpoints.delete(id);
    return { id, deleted: true };
  });
}
