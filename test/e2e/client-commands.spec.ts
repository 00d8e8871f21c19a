import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort } from '#local/ports.js';
import { Api, Cli, eventually, runCli, startMalote, startReceiver } from '../support/index.js';

const EXACT = '{"b":1, "2":0,"id":9007199254740993,"a":1.50,"s":"ñ"}';

let malote, receiver, merchant, env;

beforeAll(async () => void (malote = await startMalote()));
afterAll(() => malote?.close());
beforeEach(async () => {
  [receiver, merchant] = await Promise.all([startReceiver(), malote.newMerchant()]);
  env = { MALOTE_URL: malote.url, MALOTE_API_KEY: merchant.key };
});
afterEach(() => receiver.close());

/** The words of the first argument, then the others as they are. */
const run = (words, ...more) => runCli([...words.split(' '), ...more], { env });
const pipe = (input, words, ...more) => runCli([...words.split(' '), ...more], { env, input });
const linesOf = (text) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

async function rows(words, ...more) {
  const { code, stdout, stderr } = await run(words, ...more, '--json');
  if (code !== 0) throw new Error(`malote ${words} ended with ${code}: ${stderr}`);
  return linesOf(stdout);
}
const one = async (words, ...more) => (await rows(words, ...more))[0];

const counted = (list, total) =>
  eventually(async () => expect((await merchant.get(`/v1/webhooks/${list}`)).json.total).toBe(total));

function saved(name, content) {
  const path = join(process.env.TEST_DIR, `${merchant.merchantId}-${name}`);
  writeFileSync(path, content);
  return path;
}

it('manages merchants and keys', async () => {
  env.MALOTE_ADMIN_KEY = malote.env.MALOTE_ADMIN_KEY;
  expect(await one('merchants create Top --admin --sandbox')).toMatchObject({
    isSubAccount: false,
    apiKey: expect.stringMatching(/^sl_test_/),
  });
  const { merchantId } = await one('merchants create Branch --external-id b1');
  expect((await run('merchants')).stdout).toMatch(new RegExp(`^ID +CREATED.*\n${merchantId} .* b1 +Branch\n$`));

  const key = await one(`keys create --account ${merchantId} --name ci --scopes read,publish --expires-in 2h`);
  expect(key).toMatchObject({ merchantId, name: 'ci', scopes: ['publish', 'read'], expiresAt: expect.any(String) });
  expect((await run(`keys list --account ${merchantId}`)).stdout).toContain(key.id);
  expect(await run(`keys revoke ${key.id} --account ${merchantId}`)).toMatchObject({ code: 0 });
  await eventually(async () => expect(await run(`events --key ${key.apiKey}`)).toMatchObject({ code: 4 }));
});

it('takes an endpoint through its life', async () => {
  const settings = saved('settings.json', '\ufeff{"name":"Orders",\r\n"rateLimit":50}');
  const flags = [
    '--header',
    'X-Team: a:b',
    '--authorization',
    'Bearer t',
    '--retry-schedule',
    '',
    '--settings',
    `@${settings}`,
  ];
  const { id, secret, ...made } = await one(
    `endpoints create ${receiver.url} --events a.*,b --timeout 2.5 --ordered`,
    ...flags,
  );
  expect(made).toMatchObject({
    name: 'Orders',
    events: ['a.*', 'b'],
    timeoutSeconds: 2.5,
    retrySchedule: [],
    ordered: true,
    enabled: true,
  });

  expect(await run(`endpoints test ${id} --wait`)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('delivered'),
  });
  expect(receiver.requests[0].headers).toMatchObject({ 'x-team': 'a:b', authorization: 'Bearer t' });
  receiver.answer({ status: 500, body: 'out of disk' });
  expect(await run(`endpoints test ${id} --wait`)).toMatchObject({
    code: 6,
    stdout: expect.stringMatching(/500 .* out of disk/),
  });

  const changed = await one(`endpoints update ${id} --endpoint ${receiver.url}/new --no-ordered --clear rateLimit`);
  expect(changed).toMatchObject({ endpoint: `${receiver.url}/new`, ordered: false, name: 'Orders', version: 2 });
  expect(changed.rateLimit ?? null).toBeNull();
  expect((await rows(`endpoints versions ${id}`)).map(({ version }) => version)).toEqual([2, 1]);
  expect(await one(`endpoints rollback ${id} 1`)).toMatchObject({ rateLimit: 50 });

  await run(`endpoints pause ${id}`);
  expect((await run('endpoints list')).stdout).toMatch(new RegExp(`${id} +webhook +paused`));
  await run(`endpoints resume ${id}`);
  expect((await run(`endpoints show ${id}`)).stdout).toMatch(/^paused +false$/m);
  const rotated = (await run(`endpoints rotate-secret ${id}`)).stdout;
  expect(rotated).toMatch(/^whsec_\S+\n$/);
  expect(rotated).not.toContain(secret);
  await run(`endpoints delete ${id}`);
  expect(await run(`endpoints show ${id}`)).toMatchObject({ code: 5, stderr: 'error: No such endpoint\n' });
});

describe('publish', () => {
  const numbered = (count, data = (n) => n) =>
    Array.from({ length: count }, (_, n) => `{"type":"a","resourceId":"r","data":${data(n)}}`);

  it('sends one event from flags or standard input, byte for byte, and a new one each time', async () => {
    await merchant.newEndpoint(receiver.url, { config: { body: 'raw' } });
    const whole = `{"type":"a","data":${EXACT}}\n`;
    const { stdout } = await run('publish --type a --tag x --tag y --resource-id r1 --data', EXACT);
    await Promise.all([
      pipe(`\ufeff${EXACT}\r\n`, 'publish --type a'),
      pipe(whole, 'publish'),
      pipe(whole, 'publish -'),
    ]);

    expect((await receiver.received(4)).map(({ text }) => text)).toEqual(Array(4).fill(EXACT));
    await counted('events', 4);
    expect(await rows('events --tag y --resource-id r1')).toMatchObject([{ id: stdout.trim() }]);
    expect((await run(`events show ${stdout.trim()} --data`)).stdout).toBe(EXACT);
  });

  it('keeps the order of a file across batches', async () => {
    await merchant.newEndpoint(receiver.url, { ordered: true, config: { body: 'raw' } });
    const file = saved('ordered.jsonl', `\ufeff${numbered(30).join('\r\n\r\n')}`);
    expect(await run(`publish ${file} --batch-size 7`)).toMatchObject({ code: 0, stdout: 'Published 30 events.\n' });
    expect((await receiver.received(30)).map(({ text }) => Number(text))).toEqual([...Array(30).keys()]);
  });

  it('stays within the limit of bytes', async () => {
    const file = saved('heavy.jsonl', numbered(18, () => `"${'x'.repeat(1_000_000)}"`).join('\n'));
    expect(await rows(`publish ${file}`)).toHaveLength(18);
  });

  it.each(
    [
      ['{"data":1}', 1, 'Line 1235: type is required'],
      ['{"type":"a","data":', 2, 'Line 1235 is not valid JSON'],
      [`{"type":"a","data":"${'x'.repeat(1_100_000)}"}`, 1, 'Line 1235: data must be at most'],
    ].map(([line, ...rest]) => [...rest, line]),
  )('exits with %i at a bad line (%s), and repeats nothing when run again', async (code, message, bad) => {
    const lines = numbered(1300);
    const failed = await run(`publish --json ${saved('bad.jsonl', lines.with(1234, bad).join('\n'))}`);
    expect(failed).toMatchObject({ code, stderr: expect.stringContaining(message) });
    expect(failed.stderr).toContain('1,000 events, up to line 1000');

    const published = await rows(`publish ${saved('fixed.jsonl', lines.join('\n'))}`);
    expect(published.slice(0, 1000)).toEqual(linesOf(failed.stdout));
    await counted('events', 1300);
  });

  it('publishes the same file again under another name', async () => {
    const file = saved('twice.jsonl', numbered(2).join('\n'));
    expect(await rows(`publish ${file} --idempotency-key again`)).not.toEqual(await rows(`publish ${file}`));
  });
});

it('finds a failure, explains it, and recovers from it', async () => {
  receiver.answer({ status: 500, body: '\x1b[2Jno database' });
  const endpoint = await merchant.newEndpoint(receiver.url, { retrySchedule: [3600], events: ['order.*'] });
  const unheard = await merchant.publish({ type: 'other' });
  const { id } = (await merchant.post('/v1/webhooks/events', `{"type":"order.paid","data":${EXACT}}`)).json;
  await counted('dispatches?status=retry_wait', 1);
  await run(`endpoints retry-now ${endpoint.id}`);
  await counted('events?status=failed', 1);

  expect(await rows(`events --status failed --type order.* --since 1h --endpoint ${endpoint.id}`)).toMatchObject([
    { id },
  ]);
  expect(await run('events --before 1h')).toEqual({ code: 0, stdout: '', stderr: 'None found.\n' });
  const { stdout: story } = await run(`events show ${id}`);
  expect(story).toContain(EXACT);
  expect(story).toMatch(/dead_letter \(attempts_exhausted\)[^]* 2 .* 500 .*\\u001b\[2Jno database/);
  const { stdout: json } = await run(`events show ${id} --json`);
  expect(json).toContain(EXACT);
  const [dispatch] = JSON.parse(json).dispatches;
  expect(dispatch.history).toHaveLength(2);
  expect((await run('dispatches --only-errored --response-status 500 --reason attempts_exhausted')).stdout).toContain(
    dispatch.id,
  );
  expect((await run(`dispatches show ${dispatch.id}`)).stdout).toMatch(/^attempts +2$[^]*no database/m);

  await merchant.patch(`/v1/webhooks/endpoints/${endpoint.id}`, { retrySchedule: [] });
  expect((await run('replay --status failed --dry-run')).stdout).toBe('1 event would be replayed.\n');
  expect(await run('replay --status failed --wait')).toMatchObject({
    code: 6,
    stdout: expect.stringContaining('1 dead letter'),
  });
  receiver.answer(200);
  expect(await one(`replay --status failed --endpoint ${endpoint.id} --wait`)).toMatchObject({
    status: 'completed',
    delivered: 1,
  });

  expect(await run(`resend wbh_unknown ${id}`)).toMatchObject({ code: 5, stdout: `Accepted ${id} for resending.\n` });
  expect(await run(`resend ${unheard.id}`)).toMatchObject({ code: 6 });
  await counted('dispatches?status=delivered', 2);

  expect((await run('export --status delivered')).stdout.trim().split('\n')).toHaveLength(3);
  const file = saved('audit.jsonl', 'old');
  await run(`export -o ${file}`);
  expect(linesOf(readFileSync(file, 'utf8')).map(({ trigger }) => trigger)).toEqual([
    'publish',
    'replay',
    'replay',
    'resend',
  ]);
});

it('pauses, resumes and cancels a replay', async () => {
  await merchant.newEndpoint(receiver.url);
  for (let n = 0; n < 3; n++) await merchant.publish();
  await counted('events?status=delivered', 3);
  const { id } = await one('replay --all --rate 0.01');
  expect(await one(`replays pause ${id}`)).toMatchObject({ status: 'paused' });
  expect((await run('replays --status paused')).stdout).toContain(id);
  expect(await one(`replays resume ${id}`)).toMatchObject({ status: 'running' });
  const waiting = run(`replays show ${id} --wait`);
  await run(`replays cancel ${id}`);
  expect(await waiting).toMatchObject({ code: 6, stdout: expect.stringContaining('canceled') });
});

it('lists across pages, and ends quietly when its reader leaves', async () => {
  const events = Array(1000).fill({ type: 'a', data: 1 });
  const ids = (await merchant.post('/v1/webhooks/events/batch', { events })).json.data.map(({ id }) => id);
  await counted('events', 1000);
  expect((await rows('events --all --oldest-first')).map(({ id }) => id)).toEqual(ids);
  const { stdout, stderr } = await run('events list --limit 150');
  expect([stdout.trim().split('\n').length, stderr]).toEqual([151, '150 of 1000. --limit or --all prints more.\n']);

  const cli = new Cli(['events', '--all', '--json'], { env });
  cli.child.stdout.once('data', () => cli.child.stdout.destroy());
  expect([await cli.exited, cli.stderr]).toEqual([0, '']);
});

it('listens: verifies, refuses a forgery, and prints escapes as text', async () => {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const { secret } = await merchant.newEndpoint(url);
  const cli = new Cli(['listen', '--port', String(port), '--secret', secret]);
  try {
    await eventually(() => expect(cli.stderr).toContain(url));
    const { id } = await merchant.publish({ data: '\x9b2J' });
    await eventually(() =>
      expect(cli.stdout).toMatch(new RegExp(`${id}  signature verified.*\n.*"data":"\\\\u009b2J"`)),
    );
    expect((await new Api(url).post('/', '\x1b]0;title\x07')).status).toBe(401);
    await eventually(() => expect(cli.stdout).toMatch(/REJECTED.*\n {2}\\u001b]0;title\\u0007/));
    expect(await run(`listen --port ${port}`)).toMatchObject({ code: 1, stderr: expect.stringContaining('in use') });
  } finally {
    expect(await cli.end()).toBe(0);
  }
});

describe('doctor', () => {
  async function problems(changes) {
    const { code, stdout } = await runCli(['doctor', '--json'], { env: { ...malote.env, ...env, ...changes } });
    const failed = linesOf(stdout).filter(({ ok }) => !ok);
    expect(code).toBe(failed.length > 0 ? 1 : 0);
    return Object.fromEntries(failed.map(({ check, detail, fix }) => [check, `${detail} ${fix}`]));
  }

  it('finds nothing wrong with a working Malote', async () => expect(await problems({})).toEqual({}));

  it('names each server that is away, and shows no password', async () => {
    const away = `127.0.0.1:${await freePort()}`;
    const found = await problems({
      MALOTE_URL: `http://${away}`,
      KAFKA_BROKERS: away,
      DATABASE_URL: `postgres://u:hush@${away}/d`,
    });
    expect(found).toEqual({
      gateway: expect.stringContaining('MALOTE_URL'),
      kafka: expect.stringContaining('KAFKA_BROKERS'),
      postgres: expect.stringContaining('DATABASE_URL'),
    });
    expect(found.postgres).not.toContain('hush');
  });

  it('names a bad setting, a bad key and a missing prerequisite', async () => {
    expect(
      await problems({ MALOTE_MASTER_KEY: 'short', MALOTE_API_KEY: 'sl_live_wrong', KAFKA_BROKERS: '', PATH: '' }),
    ).toEqual({
      settings: expect.stringContaining('MALOTE_MASTER_KEY'),
      key: expect.stringContaining('MALOTE_API_KEY'),
      prerequisite: expect.stringContaining('is missing'),
    });
  });

  it('notices a clock that is off', async () => {
    receiver.answer({ headers: { date: new Date(Date.now() - 600_000).toUTCString() }, body: { status: 'ready' } });
    expect((await problems({ MALOTE_URL: receiver.url, MALOTE_API_KEY: '' })).clock).toMatch(/ahead of.*NTP/);
  });
});

it.each([
  ['events --status lost', 1, 'status must be'],
  ['events --since 01/02/2026', 1, '--since must be a date'],
  ['events --limit 0', 2, 'whole number'],
  ['events --colour', 2, 'unknown option'],
  ['events --url localhost', 2, 'http://'],
  ['events --key wrong', 4, 'key'],
  ['merchants --admin', 4, 'MALOTE_ADMIN_KEY'],
  ['publish missing.jsonl', 2, 'no such file'],
  ['publish', 2, 'no events'],
  ['publish --type a --data {', 2, 'not valid JSON'],
  ['publish --data {}', 2, '--type'],
  ['endpoints update wbe_1', 2, 'Nothing to change'],
  ['replay', 2, '--all'],
  ['export -o /missing/audit.csv', 2, 'no such file'],
  ['listen --port 0 --secret whsec_!', 2, '--secret'],
])('malote %s exits with %i and a message', async (words, code, message) => {
  const result = await run(words);
  expect(result).toEqual({ code, stdout: '', stderr: expect.stringContaining(message) });
  expect(result.stderr).not.toMatch(/^\s+at /m);
});

it('exits with 3 when Malote is away, or an export is cut short', async () => {
  const away = await run(`events --url http://127.0.0.1:${await freePort()}`);
  expect(away).toMatchObject({ code: 3, stderr: expect.stringContaining('ECONNREFUSED') });
  receiver.answer((_request, response) => void response.writeHead(200).write('id\n', () => response.socket.end()));
  expect(await run(`export --url ${receiver.url}`)).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('incomplete'),
  });
});
