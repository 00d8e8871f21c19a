import { once } from 'node:events';
import { createServer, isIPv6 } from 'node:net';
import { DataFolder } from '#local/data-folder.js';
import { dataDirOf } from '#local/dev-credentials.js';
import { DevStack } from '#local/dev-stack.js';
import { LOOPBACK } from '#local/ports.js';
import { type Config, ROLES, SetupError } from '#runtime/config.js';
import { rest } from '#runtime/loops.js';
import { serve } from '../../serve.js';
import { keepDevMerchant } from './dev-merchant.js';
import { welcome } from './dev-welcome.js';
import { stopRequested } from './stop-signal.js';

type Address = Pick<Config, 'host' | 'port'>;

async function checkFree({ host, port }: Address): Promise<void> {
  const server = createServer().listen(port, host);
  await once(server, 'listening').catch((error: Error) => {
    throw new SetupError(`Cannot listen on port ${port}; choose another with MALOTE_PORT. ${error.message}`);
  });
  await once(server.close(), 'close');
}

function urlOf({ host, port }: Address): string {
  const name = ['0.0.0.0', '::'].includes(host) ? LOOPBACK : host;
  return `http://${isIPv6(name) ? `[${name}]` : name}:${port}`;
}

/** An npm that is killed outright can pass on no signal, and would leave Malote running unseen. */
async function npmKilled(): Promise<void> {
  if (process.env.npm_lifecycle_event !== 'start') return new Promise(() => undefined);
  for (const npm = process.ppid; process.ppid === npm;) await rest(200);
}

export async function runDev(): Promise<never> {
  const folder = new DataFolder(dataDirOf(process.env));
  const lock = await folder.claim();
  const stack = new DevStack(folder, process.env);
  const address = await stack.configure();
  await checkFree(address);
  // Until here and through the servers' start a signal simply ends this process, and their tethers end them.
  await stack.startServers();

  const stopping = Promise.race([stopRequested(), npmKilled()]).then(() => lock.announceLeaving());
  try {
    console.error('Starting Malote…');
    const serving = await serve(stack.environment, ROLES);
    const greeting = serving.ready().then(async () => {
      const credentials = await keepDevMerchant(folder, stack, urlOf(address));
      console.log(await welcome(folder, credentials));
      return serving.failure;
    });
    await Promise.race([stopping, greeting, ...stack.servers.map((server) => server.supervise())]);
    console.error('\nFinishing the deliveries under way…');
    await serving.stop();
  } finally {
    await stack.stopServers();
  }
  console.error('Stopped.');
  process.exit();
}
