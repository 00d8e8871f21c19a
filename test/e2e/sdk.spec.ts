import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { inspect } from 'node:util';
import {
  ApiError,
  Malote,
  TimeoutError,
  UnexpectedAnswerError,
  verifyWebhook,
  WebhookVerificationError,
} from '#client/index.js';
import { Api, eventually, startMalote, startReceiver } from '../support/index.js';
import { projectWithMalote, ROOT } from '../support/manual.js';

const EXACT = '{"b":1, "2":0,"1":0,"id":9007199254740993,"a":1.50,"s":"\\u00f1ñ"}';

let malote, receiver, merchant, client, proxy;

beforeAll(async () => void (malote = await startMalote()));
afterAll(() => malote?.close());
beforeEach(async () => {
  [receiver, proxy, merchant] = await Promise.all([startReceiver(), startReceiver(), malote.newMerchant()]);
  client = new Malote({ url: malote.url, key: merchant.key });
});
afterEach(() => Promise.all([receiver.close(), proxy.close()]));

async function collect(listing) {
  const rows = [];
  for await (const row of listing) rows.push(row);
  return rows;
}

describe('the package', () => {
  it("has the types of today's OpenAPI document (npm run sdk:types writes them)", async () => {
    const document = join(process.env.TEST_DIR, 'openapi.json');
    writeFileSync(document, (await malote.admin.get('/openapi.json')).text);
    const fresh = execFileSync(process.execPath, ['scripts/sdk-types.js', document], { cwd: ROOT, encoding: 'utf8' });
    expect(readFileSync(join(ROOT, 'libs/client/generated/openapi.ts'), 'utf8')).toBe(fresh);
  });

  it('loads nothing of the server, nor of Node', () => {
    const cwd = projectWithMalote();
    const hooks = `export function resolve(name, context, next) {
      if (context.parentURL?.includes('/dist/') && !name.startsWith('.')) process._rawDebug(name);
      if (name.startsWith('../../')) process._rawDebug(name);
      return next(name);
    }`;
    writeFileSync(join(cwd, 'hooks.mjs'), hooks);
    writeFileSync(
      join(cwd, 'use.mjs'),
      "(await import('node:module')).register('./hooks.mjs', import.meta.url); await import('malote');",
    );
    const loaded = execFileSync('sh', ['-c', 'node use.mjs 2>&1'], { cwd, encoding: 'utf8' });
    expect(loaded.trim().split('\n').sort()).toEqual(['jsonc-parser', 'standardwebhooks']);
  });

  it('has a working method for every operation of the API', async () => {
    const calls = [];
    const recording = (url, init) => (calls.push(`${init.method} ${new URL(url).pathname}`), fetch(url, init));
    const all = new Malote({ url: malote.url, key: merchant.key, fetch: recording });
    const { endpoints, events, dispatches, replays, keys, subjects, eventTypes } = all;

    const { merchantId } = await all.merchants.create({ name: 'Branch' });
    expect((await all.merchants.list()).data).toMatchObject([{ merchantId }]);
    expect((await all.me({ account: merchantId })).merchant).toMatchObject({ merchantId, isSubAccount: true });
    expect((await all.consoleLinks.create({ merchantId })).url).toContain(malote.url);

    const key = await keys.create({ scopes: ['read'] });
    expect(await keys.get(key.id)).toMatchObject({ scopes: ['read'] });
    await keys.revoke(key.id);
    expect((await keys.list()).data).not.toContainEqual(expect.objectContaining({ id: key.id }));

    await eventTypes.create({ name: 'a.b' });
    await eventTypes.put('a.b', { description: 'Changed' });
    expect(await eventTypes.get('a.b')).toMatchObject({ description: 'Changed' });
    await eventTypes.delete('a.b');
    expect((await eventTypes.list()).total).toBe(0);

    const subject = 'ana/?#ã%';
    await subjects.setConsent(subject, { ads: 'denied' });
    expect(JSON.stringify(await subjects.get(subject))).toContain('ads');
    await subjects.erase(subject);

    const { id, secret } = await endpoints.create({ endpoint: receiver.url, events: ['*'] });
    expect(await endpoints.replace(id, { endpoint: receiver.url, events: ['a.*'] })).toMatchObject({ version: 2 });
    expect(await endpoints.pause(id)).toMatchObject({ paused: true });
    expect(await endpoints.resume(id)).toMatchObject({ paused: false });
    expect(await endpoints.rollback(id, 1)).toMatchObject({ events: ['*'] });
    expect((await endpoints.versions(id)).total).toBe((await endpoints.get(id)).version);
    expect((await endpoints.rotateSecret(id)).secret).not.toBe(secret);
    await endpoints.retryNow(id);
    const preview = await endpoints.preview(id, { event: { type: 'a.b', dataJson: EXACT } });
    expect(preview.request.body).toContain(EXACT);

    const { dispatchId } = await endpoints.test(id);
    const event = await events.publish({ type: 'a.b', data: null });
    await events.publishBatch([{ type: 'a.c', data: 0 }]);
    expect(await events.resend(event.id, { endpointId: id })).toMatchObject({ sended: true });
    await eventually(async () => expect((await dispatches.list({ status: 'delivered' })).total).toBe(4));
    expect((await dispatches.get(dispatchId)).history).toHaveLength(1);
    await eventually(async () => expect(await events.get(event.id)).toMatchObject({ data: null, dataJson: 'null' }));
    expect((await events.list({ type: ['a.b', 'x'], daterangelte: new Date() })).total).toBe(1);
    await eventually(async () => expect((await all.analytics.get()).totals.total).toBe(3));
    expect((await text(await dispatches.export({ format: 'jsonl' }))).trim().split('\n')).toHaveLength(4);

    const replay = await replays.create({ filter: {}, ratePerSecond: 0.01 });
    expect(await replays.pause(replay.id)).toMatchObject({ status: 'paused' });
    await replays.resume(replay.id);
    await replays.cancel(replay.id);
    expect((await replays.list()).data).toMatchObject([{ status: (await replays.get(replay.id)).status }]);
    await endpoints.delete(id);
    expect((await endpoints.list()).total).toBe(0);

    const { paths } = (await malote.admin.get('/openapi.json')).json;
    const operations = Object.entries(paths).flatMap(([path, item]) =>
      Object.keys(item).map((method) => `${method.toUpperCase()} ${path}`),
    );
    const operationOf = (call) =>
      operations.find((name) => name === call) ??
      operations.find((name) => new RegExp(`^${name.replace(/{\w+}/g, '[^/]+')}$`).test(call));
    expect([...new Set(calls.map(operationOf))].sort()).toEqual(
      operations.filter((name) => name.includes(' /v1/')).sort(),
    );
  });
});

describe('events', () => {
  it('keep their payload to the digit, at a receiver that verifies them and when read back', async () => {
    const { secret } = await merchant.newEndpoint(receiver.url);
    const { id } = await client.events.publish({ type: 'order.paid', dataJson: EXACT });
    const [{ body, headers }] = await receiver.received();
    const other = `whsec_${Buffer.alloc(24).toString('base64')}`;

    expect(verifyWebhook(body, headers, secret)).toMatchObject({ id, type: 'order.paid', data: { b: 1 } });
    expect(verifyWebhook(String(body), new Headers(headers), [other, secret]).dataJson).toBe(EXACT);
    expect(() => verifyWebhook(body, headers, other)).toThrow(WebhookVerificationError);
    expect(() => verifyWebhook(`${body} `, headers, secret)).toThrow(WebhookVerificationError);
    expect(() => verifyWebhook(body, headers, [])).toThrow(WebhookVerificationError);
    expect((await eventually(() => client.events.get(id))).dataJson).toBe(EXACT);
  });

  it('are walked by cursor, each once, also from an offset', async () => {
    const { data } = await client.events.publishBatch(Array.from({ length: 25 }, (_, n) => ({ type: 'a', data: n })));
    const ids = data.map(({ id }) => id);
    const walk = async (query) =>
      (await collect(client.events.list({ limit: 7, sort: 'ascending', ...query }))).map(({ id }) => id);
    await eventually(async () => expect(await walk({})).toEqual(ids));
    expect(await walk({ offset: 3 })).toEqual(ids.slice(3));
  });

  it('take an idempotency key in any script, the same in the options as in the event', async () => {
    const { id } = await client.events.publish({ type: 'a', data: 1 }, { idempotencyKey: 'pedido-ã-日本' });
    expect(await client.events.publishBatch([{ type: 'a', data: 1, idempotencyKey: 'pedido-ã-日本' }])).toEqual({
      data: [{ id }],
    });
    const conflict = client.events.publish({ type: 'a', data: 2, idempotencyKey: 'pedido-ã-日本' });
    await expect(conflict).rejects.toMatchObject({ code: 'idempotencyConflict', statusCode: 409 });
  });
});

describe('over a bad network', () => {
  const through = (options = {}) => new Malote({ url: proxy.url, key: merchant.key, ...options });
  const passed = [];

  async function pass({ method, path, body, headers: { authorization, 'idempotency-key': key } }) {
    const { status, json } = await new Api(malote.url).request(method, path, body, {
      authorization,
      'idempotency-key': key,
    });
    passed.push(json);
    return { status, body: json };
  }
  const loseTheAnswer = async (request, response) => void (await pass(request), response.destroy());
  const hang = () => undefined;

  it.each([
    ['publish', { type: 'a', data: 1 }],
    [
      'publishBatch',
      [
        { type: 'a', data: 1 },
        { type: 'a', data: 1 },
      ],
    ],
  ])('%s makes its events once although the first answer is lost', async (method, input) => {
    proxy.answer(loseTheAnswer, 502, pass);
    const answer = await through().events[method](input);
    expect(passed.splice(0)).toEqual([answer, answer]);
    expect(await client.events[method](input)).not.toEqual(answer);
  });

  it('does not repeat a call that would take effect twice', async () => {
    proxy.answer(loseTheAnswer, pass);
    await expect(through().keys.create()).rejects.toMatchObject({ name: 'ConnectionError' });
    expect(passed.splice(0)).toHaveLength(1);
  });

  it('repeats any call after a 429, no sooner than it was asked to', async () => {
    proxy.answer({ status: 429, headers: { 'retry-after': '1' } }, pass);
    await through().keys.create();
    expect(proxy.requests[1].atMs - proxy.requests[0].atMs).toBeGreaterThanOrEqual(1000);
    passed.length = 0;
  });

  it('times out, also in the middle of a body, and gives up after its retries', async () => {
    proxy.answer(hang, (_request, response) => void response.writeHead(200).write('{'));
    await expect(through({ timeoutMs: 500, maxRetries: 1 }).me()).rejects.toThrow(TimeoutError);
    expect(proxy.requests).toHaveLength(2);
  });

  it.each([
    ['request', hang],
    ['wait', { status: 503, headers: { 'retry-after': '59' } }],
  ])('is aborted during a %s', async (_name, step) => {
    proxy.answer(step);
    const stop = new AbortController();
    const call = through().me({ signal: stop.signal });
    await proxy.received();
    stop.abort('enough');
    await expect(call).rejects.toBe('enough');
    expect(proxy.requests).toHaveLength(1);
  });

  it.each([
    ['a redirect', { status: 301, headers: { location: '/elsewhere' } }],
    ['a page', { body: '<html>' }],
  ])("does not take %s for Malote's answer", async (_name, step) => {
    proxy.answer(step);
    await expect(through().events.publish({ type: 'a', data: 1 })).rejects.toThrow(UnexpectedAnswerError);
    expect(proxy.requests).toHaveLength(1);
  });

  it('fails an export that is cut short', async () => {
    let cut;
    proxy.answer((_request, response) => void (cut = response).writeHead(200).write('id\n'));
    const stream = await through().dispatches.export();
    cut.destroy();
    await expect(text(stream)).rejects.toThrow();
  });
});

describe('mistakes', () => {
  it('come back typed, with the field and the request id', async () => {
    const error = await client.events.publish({ data: 1 }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(ApiError);
    expect(error).toMatchObject({
      code: 'invalidParameters',
      fields: { type: 'type is required' },
      requestId: expect.any(String),
    });
  });

  it.each(['', '..', undefined])('an id of %j reaches no other route', async (id) => {
    await expect(client.endpoints.get(id)).rejects.toThrow('is not an id');
  });

  it('never show the key', () => {
    expect(inspect(client, { depth: 9 })).not.toContain(merchant.key);
    expect(() => new Malote({ url: malote.url, key: 'sl_live_a\nb' })).toThrow(/^key holds a line break/);
    expect(() => new Malote({ url: 'localhost:8080', key: 'k' })).toThrow('http://');
  });
});
