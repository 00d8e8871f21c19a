import { execFileSync, spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Webhook } from 'standardwebhooks';
import { freePort, isListening } from '#local/ports.js';
import { Cli, eventually, Merchant, plainEnv, runCli, startReceiver } from '../support/index.js';

const cwd = mkdtempSync(join(process.env.TEST_DIR, "a user's folder "));
const dataDir = join(cwd, '.malote');
let env, dev, merchant, receiver;

const readData = (name) => readFileSync(join(dataDir, name), 'utf8');

const servers = () =>
  ['kafka/broker-0', 'postgres'].map((name) => {
    const [pid, port] = readData(`${name}/running`).split(' ').map(Number);
    return { pid, port };
  });

const areGone = async (some) => !(await Promise.all(some.map(({ port }) => isListening(port)))).includes(true);

async function startDev() {
  dev = new Cli(['dev'], { cwd, env });
  await eventually(() => dev.stdout.includes('Ctrl-C') || !dev.isRunning, { timeoutMs: 100_000 });
  expect(dev.output).toContain('Malote is ready');
}

async function deliver(data) {
  const { id } = await merchant.publish({ data });
  const [request] = await receiver.received(1, ({ headers }) => headers['webhook-id'] === id);
  return { id, request };
}

beforeAll(async () => {
  env = { MALOTE_PORT: String(await freePort()) };
  [receiver] = await Promise.all([startReceiver(), startDev()]);
  const { url, apiKey, merchantId } = JSON.parse(readData('credentials.json'));
  merchant = new Merchant(url, apiKey, merchantId);
});

afterAll(() => Promise.all([dev.end(), receiver.close()]));

it('prints commands that, pasted, show a verified webhook', async () => {
  const commands = dev.stdout.match(/^ {2}(node|curl) .*$/gm);
  const shell = spawn('sh', ['-c', `${commands.join('\n')}\nwait`], { cwd, env: plainEnv(), detached: true });
  let output = '';
  for (const stream of [shell.stdout, shell.stderr]) stream.on('data', (text) => (output += text));
  try {
    await eventually(() => expect(output).toContain('Hello from Malote'));
  } finally {
    process.kill(-shell.pid);
  }

  // The same receiver's place, taken by the stock verifier.
  const [, port, secret] = /--port (\d+) --secret (\S+)/.exec(commands[0]);
  const stock = await eventually(() => startReceiver({ port: Number(port) }));
  try {
    execFileSync('sh', ['-c', commands.slice(1).join('\n')]);
    const [{ text, headers }] = await stock.received(1);
    expect(new Webhook(secret).verify(text, headers)).toMatchObject({ type: 'hello.world' });
  } finally {
    await stock.close();
  }
});

it('keeps its keys for their owner alone', () => {
  const files = readdirSync(dataDir).filter((name) => statSync(join(dataDir, name)).isFile());
  expect(files).toEqual(expect.arrayContaining(['format', 'admin-key', 'master-key', 'credentials.json']));
  expect(files.filter((name) => (statSync(join(dataDir, name)).mode & 0o777) !== 0o600)).toEqual([]);
  expect(dev.output).not.toContain(readData('admin-key').trim());
});

it('refuses a second start on the same folder, and goes on working', async () => {
  const second = await runCli(['dev'], { cwd, env: { MALOTE_PORT: String(await freePort()) } });
  expect(second).toMatchObject({ code: 1, stderr: expect.stringContaining(`(process ${dev.child.pid}) is using`) });
  expect((await merchant.get('/readyz')).status).toBe(200);
});

it('refuses a port that is taken, and a folder in a newer format', async () => {
  const other = join(cwd, 'other');
  mkdirSync(other);
  const start = () => runCli(['dev'], { cwd, env: { ...env, MALOTE_DATA_DIR: other } });
  expect(await start()).toMatchObject({ code: 1, stderr: expect.stringContaining('choose another with MALOTE_PORT') });
  writeFileSync(join(other, 'format'), '2');
  expect(await start()).toMatchObject({ code: 1, stderr: expect.stringContaining('is in format 2') });
});

it("lets an operator's command find its servers", async () => {
  expect(await runCli(['set-aside', 'list'], { cwd })).toMatchObject({ code: 0, stdout: 'No record is set aside.\n' });
});

it("keeps payloads, secrets and responses out of Kafka's and Postgres's files and out of the logs", async () => {
  const marks = { payload: 'payload-7f3a9c1e5b', token: 'token-2d8e6f4a0c', response: 'response-9b1d5e7c3f' };
  const { secret } = await merchant.newEndpoint(receiver.url, {
    events: ['order.*'],
    retrySchedule: [0.1],
    authorization: { type: 'bearer', value: marks.token },
  });
  receiver.answer({ status: 500, body: marks.response }, 200);
  const { id } = await deliver({ mark: marks.payload });
  await eventually(async () => (await merchant.get(`/v1/webhooks/events/${id}`)).json.status === 'delivered');
  const running = servers();
  expect(await dev.end('SIGINT')).toBe(0);
  expect(await areGone(running)).toBe(true);

  const secretBytes = Buffer.from(secret.slice('whsec_'.length), 'base64');
  const hidden = [...Object.values(marks), secret.slice('whsec_'.length), secretBytes, merchant.key];
  const filesHolding = (server, needles) =>
    readdirSync(join(dataDir, server), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name))
      .filter((file) => {
        const bytes = readFileSync(file);
        return needles.some((needle) => bytes.includes(needle));
      });
  for (const server of ['kafka', 'postgres']) {
    // The event's id is stored in the clear, which shows that the search can find what is there.
    expect(filesHolding(server, [id])).not.toEqual([]);
    expect(filesHolding(server, hidden)).toEqual([]);
  }
  expect(hidden.filter((mark) => Buffer.from(dev.output).includes(mark))).toEqual([merchant.key]);
});

it('leaves no server behind when it alone is killed, and starts again with its data', async () => {
  await startDev();
  const { id } = await deliver({});
  const running = servers();
  await dev.end('SIGKILL');
  await eventually(() => areGone(running));

  await startDev();
  expect(dev.stdout).toContain(merchant.key);
  expect((await merchant.get(`/v1/webhooks/events/${id}`)).status).toBe(200);
});

it('delivers what it had accepted when everything is killed at once', async () => {
  receiver.answer(() => undefined, 200);
  const { id } = await deliver({});
  const running = servers();
  dev.child.kill('SIGSTOP');
  for (const { pid } of running) process.kill(pid, 'SIGKILL');
  await dev.end('SIGKILL');

  await startDev();
  expect(await receiver.received(2, ({ headers }) => headers['webhook-id'] === id)).toHaveLength(2);
});
