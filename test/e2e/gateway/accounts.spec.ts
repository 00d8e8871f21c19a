import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { eventually, type Malote, type Merchant, startMalote } from '../../support/index.js';
import { expectInvalid, expectRefusal } from './refusals.js';

let malote: Malote;
let other: Malote;
let shop: Merchant;

beforeAll(async () => {
  malote = await startMalote({ roles: ['gateway'] });
  other = await malote.startAnother({ roles: ['gateway'], env: { MALOTE_READS_PER_SECOND: '3' } });
});
beforeEach(async () => void (shop = await malote.newMerchant()));
afterAll(() => malote.close());

const newKey = async (fields: object) => (await shop.post('/v1/keys', fields)).json;
const as = (merchantId: string) => ({ 'x-selectwin-account': merchantId });

describe('merchants', () => {
  it('are made by the admin with every scope, and by a merchant as its sub-accounts', async () => {
    const { status, json } = await shop.post('/v1/merchants', { name: 'Seller' });
    expect(status).toBe(201);
    expect(json).toMatchObject({ name: 'Seller', isSubAccount: true, apiKey: expect.stringMatching(/^sl_live_/) });
    expect((await shop.get('/v1/me')).json.scopes).toEqual(['publish', 'read', 'resend', 'manage', 'payloads']);
    expect((await shop.get('/v1/merchants')).json.data.map((one) => one.merchantId)).toEqual([json.merchantId]);
    expectRefusal(await shop.withKey(json.apiKey).post('/v1/merchants', { name: 'Deeper' }), 'forbidden');
  });

  it('pass their sandbox on', async () => {
    const sandbox = await malote.newMerchant({ sandbox: true });
    expect(sandbox.key).toMatch(/^sl_test_/);
    expect((await sandbox.newMerchant({ sandbox: false })).key).toMatch(/^sl_test_/);
  });

  it('are made once for an externalId, which each platform has to itself', async () => {
    const make = () => shop.post('/v1/merchants', { name: 'Seller', externalId: 'x1' });
    const answers = await Promise.all([make(), make(), make()]);
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 200, 201]);
    expect(new Set(answers.map(({ json }) => json.merchantId)).size).toBe(1);
    expect(answers.filter(({ json }) => json.apiKey)).toHaveLength(1);
    await (await malote.newMerchant()).newMerchant({ externalId: 'x1' });
  });

  it('can be made by the hundred at once', async () => {
    await Promise.all(Array.from({ length: 300 }, () => shop.newMerchant()));
    expect((await shop.get('/v1/merchants')).json.total).toBe(300);
  });
});

describe('keys', () => {
  it('work in either header, at once, in every gateway, and are stored hashed', async () => {
    const { apiKey } = await newKey({});
    const bearer = await other.admin.withKey(undefined).get('/v1/me', { authorization: `bearer ${apiKey}` });
    expect(bearer.json.merchant).toEqual({ name: 'Shop', merchantId: shop.merchantId, isSubAccount: false });
    expect(JSON.stringify(await malote.query('SELECT * FROM api_keys'))).not.toContain(apiKey.slice(8, 40));
    expect((await shop.get('/v1/keys')).text).not.toContain(apiKey);
  });

  it.each([undefined, '', 'sl_live_unknown'])('refuse %p', async (key) => {
    expectRefusal(await shop.withKey(key).get('/v1/me'), 'unauthorized');
  });

  it('stop working everywhere once their revocation is answered', async () => {
    const { id, apiKey } = await newKey({});
    expect((await other.admin.withKey(apiKey).get('/v1/me')).status).toBe(200);
    expect((await shop.delete(`/v1/keys/${id}`)).status).toBe(204);
    expectRefusal(await other.admin.withKey(apiKey).get('/v1/me'), 'unauthorized');
  });

  it('grant no scope that their maker lacks', async () => {
    const manager = shop.withKey((await newKey({ scopes: ['Manage', 'read'] })).apiKey);
    expectRefusal(await manager.post('/v1/keys', { scopes: ['payloads'] }), 'forbidden');
    expectRefusal(await manager.post('/v1/console-links', { scopes: ['payloads'] }), 'forbidden');
    expectRefusal(await manager.post('/v1/webhooks/events', { type: 'a', data: 1 }), 'forbidden');
    expect((await (await manager.newMerchant()).get('/v1/me')).json.scopes).toEqual(['read', 'manage']);
  });

  it('act as their own sub-accounts alone; the admin key acts as anyone', async () => {
    const [seller, stranger] = [await shop.newMerchant(), await malote.newMerchant()];
    expect((await shop.get('/v1/me', as(seller.merchantId))).json.merchant.merchantId).toBe(seller.merchantId);
    expect((await malote.admin.get('/v1/me', as(seller.merchantId))).json.merchant.isSubAccount).toBe(true);
    const refused = await shop.get('/v1/me', as(stranger.merchantId));
    expectRefusal(refused, 'actingAccountInvalid');
    expect(refused.text).toBe((await shop.get('/v1/me', as('bus_unknown'))).text);
    expectRefusal(await seller.get('/v1/me', as(shop.merchantId)), 'actingAccountInvalid');
    expectRefusal(await malote.admin.get('/v1/webhooks/endpoints'), 'forbidden');
  });
});

describe('a console link', () => {
  it('shows a sub-account its own data, and nothing more, until it expires', async () => {
    const { merchantId } = await shop.newMerchant();
    const { url, token, expiresAt } = (await shop.post('/v1/console-links', { merchantId, expiresInSeconds: 2 })).json;
    expect(url).toBe(`${malote.url}/#token=${token}`);
    expect((await shop.withKey(token).get('/v1/me')).json).toMatchObject({
      merchant: { merchantId },
      scopes: ['read'],
      expiresAt,
    });
    await eventually(async () => expectRefusal(await shop.withKey(token).get('/v1/me'), 'unauthorized'));
    expectRefusal(await (await malote.newMerchant()).post('/v1/console-links', { merchantId }), 'notFound');
  });

  it('mints nothing that outlives it', async () => {
    const { token, expiresAt } = (await shop.post('/v1/console-links', { scopes: ['manage'] })).json;
    const linked = shop.withKey(token);
    expect((await linked.post('/v1/keys')).json.expiresAt).toBe(expiresAt);
    expect(
      (await linked.post('/v1/console-links', { scopes: ['manage'], expiresInSeconds: 86_400 })).json.expiresAt,
    ).toBe(expiresAt);
    expect((await (await linked.newMerchant()).get('/v1/me')).json.expiresAt).toBe(expiresAt);
  });
});

describe('reads', () => {
  it('are limited for each merchant, and never limit its publishing', async () => {
    const limited = other.admin.withKey(shop.key);
    const answers = await Promise.all(Array.from({ length: 20 }, () => limited.get('/v1/webhooks/endpoints')));
    expectRefusal(
      answers.find(({ status }) => status !== 200)!,
      'rateLimited',
    );
    expect((await limited.post('/v1/webhooks/events', { type: 'a', data: 1 })).status).toBe(202);
    expect((await limited.withKey((await malote.newMerchant()).key).get('/v1/webhooks/endpoints')).status).toBe(200);
  });
});

describe('the error envelope', () => {
  it.each([
    ['{', 'body'],
    ['[]', 'body'],
    ['null', 'body'],
    ['{}', 'name'],
    ['{"name":"  "}', 'name'],
    ['{"name":"a\\u0000"}', 'name'],
    ['{"name":"\\ud800"}', 'name'],
    ['{"name":"a","nmae":1}', 'nmae'],
    ['{"name":"a","__proto__":{}}', '__proto__'],
    ['{"name":{"constructor":"x"}}', 'name.constructor'],
    ['{"name":"a","sandbox":"yes"}', 'sandbox'],
    [`{"name":${'['.repeat(5000)}${']'.repeat(5000)}}`, 'body'],
    [Buffer.from('{"name":"São"}', 'latin1'), 'body'],
  ])('names the field in bad body %#', async (body, field) => {
    expectInvalid(await shop.post('/v1/merchants', body), field);
    expect((await shop.get('/v1/merchants')).json.total).toBe(0);
  });

  it.each(['/v1/keys/%', '/v1/keys/%00', '/v1/keys/%ed%a0%80', '/v1/merchants?externalId=%00', '/v1/keys?cursor=%ff'])(
    'answers the URL %s',
    async (url) => expectInvalid(await shop.get(url), 'url'),
  );

  it("wraps the framework's own errors", async () => {
    expectRefusal(await shop.get('/v1/nothing'), 'notFound');
    expectRefusal(await shop.put('/v1/keys', '{'), 'notFound');
    expectRefusal(await shop.get(`/v1/keys/${'k'.repeat(3000)}`), 'notFound');
    expectRefusal(await shop.post('/v1/keys', { name: 'n'.repeat(3_000_000) }), 'payloadTooLarge');
    expectRefusal(await shop.post('/v1/keys', {}, { 'content-type': ';' }), 'invalidParameters');
    expectRefusal(await shop.get('/v1/me', { 'x-padding': 'x'.repeat(20_000) }), 'invalidParameters');
  });

  it('answers bytes that are not HTTP', async () => {
    const answer = await text(connect(Number(malote.env.MALOTE_PORT), '127.0.0.1').end('NOT HTTP\r\n\r\n'));
    expect(answer).toMatch(/^HTTP\/1.1 400 .*x-request-id: .*"code":"invalidParameters"/s);
  });

  it('is not needed for a BOM, an empty body or a mislabelled one', async () => {
    expect((await shop.post('/v1/keys', '\ufeff{"name":"a"}\r\n')).json.name).toBe('a');
    expect((await shop.post('/v1/keys', '')).status).toBe(201);
    expect((await shop.post('/v1/keys', '{}', { 'content-type': 'application/x-www-form-urlencoded' })).status).toBe(
      201,
    );
  });

  it("keeps the caller's request id, if it is a plain one", async () => {
    expect((await shop.get('/v1/me', { 'x-request-id': 'trace-1' })).headers['x-request-id']).toBe('trace-1');
    expect((await shop.get('/v1/me', { 'x-request-id': '<b>' })).headers['x-request-id']).toMatch(/^[\da-f-]{36}$/);
  });
});

describe('every list', () => {
  const fill = {
    '/v1/merchants': () => shop.newMerchant(),
    '/v1/keys': (n) => n > 0 && newKey({}),
    '/v1/webhooks/endpoints': () => shop.newEndpoint('http://127.0.0.1:1'),
    '/v1/webhooks/event-types': (n) => shop.post('/v1/webhooks/event-types', { name: `type.${n}` }),
  };

  it.each(Object.keys(fill))('pages %s', async (path) => {
    await Promise.all([0, 1, 2, 3, 4].map(fill[path]));
    const get = async (query: string) => (await shop.get(`${path}?${query}`)).json;
    const all = (await get('SORT=Ascending')).data;
    expect(all).toHaveLength(5);

    const walked = [];
    for (let href = `${malote.url}${path}?Limit=2`; href;) {
      const { data, _links } = (await shop.get(href.slice(malote.url.length))).json;
      walked.push(...data);
      href = _links.next?.href;
    }
    expect(walked).toEqual(all.toReversed());
    expect(await get('limit=2&offset=2&sort=ascending')).toMatchObject({
      data: all.slice(2, 4),
      total: 5,
      hasMore: true,
      page: { current: 2, total: 3, offset: { first: 0, prev: 0, next: 4, last: 4 } },
      merchant: { merchantId: shop.merchantId },
    });

    const times = all.map((row) => row.createdAt).sort();
    expect((await get(`daterangelte=${times[4].slice(0, 10)}`)).total).toBe(5);
    expect((await get(`daterangegt=${times[4]}`)).total).toBe(0);
    expect((await get(`daterangegte=${times[0]}&daterangelte=${times[4]}`)).total).toBe(5);
    expect((await get('daterange=2020-01-01')).total).toBe(0);
    for (const bad of [
      'limit=0',
      'limit=101',
      'limit=1&limit=2',
      'offset=-1',
      'cursor=garbage',
      'sort=up',
      'daterange=01/03/2026',
      'limt=2',
    ]) {
      expectInvalid(await shop.get(`${path}?${bad}`), bad.split('=')[0]);
    }
  });
});
