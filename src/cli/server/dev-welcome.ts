import { fileURLToPath } from 'node:url';
import getPort, { portNumbers } from 'get-port';
import type { DataFolder } from '#local/data-folder.js';
import type { DevCredentials } from '#local/dev-credentials.js';
import { LOOPBACK } from '#local/ports.js';

// By its path, since `malote` need not be on the PATH, and `npx malote` in another folder would ask the registry.
const MAIN = fileURLToPath(new URL('../../main.js', import.meta.url));

const quoted = (word: string): string => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

/** Pasting the commands again, even after a restart, finds the same endpoint with the same secret. */
export async function welcome(folder: DataFolder, { url, apiKey, adminKey }: DevCredentials): Promise<string> {
  const port = await getPort({ host: LOOPBACK, port: portNumbers(9000, 9099) });
  const secret = `whsec_${await folder.secret('first-webhook-secret', 'base64')}`;
  const endpoint = {
    endpoint: `http://${LOOPBACK}:${port}/`,
    events: ['hello.*'],
    secret,
    externalId: `hello-${port}`,
  };
  const post = (path: string, body: object) =>
    `curl -sS -w '\\n' ${quoted(url + path)} -H 'SelectKey: ${apiKey}' -H 'Content-Type: application/json' -d '${JSON.stringify(body)}'`;

  return `
Malote is ready.

  Console       ${url}/
  API docs      ${url}/docs
  Merchant key  ${apiKey}
  Admin key     in ${adminKey ? folder.pathOf('admin-key') : 'MALOTE_ADMIN_KEY'}

Paste these into another terminal. They start a receiver, subscribe it and send it a first webhook:

  node ${quoted(MAIN)} listen --port ${port} --secret ${secret} & sleep 1

  ${post('/v1/webhooks/endpoints', endpoint)}

  ${post('/v1/webhooks/events', { type: 'hello.world', data: { greeting: 'Hello from Malote' } })}

Ctrl-C stops Malote. Its data stays in ${folder.dir}
`;
}
