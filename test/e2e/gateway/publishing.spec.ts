import { Readable } from 'node:stream';
import { request } from 'undici';
import {
  eventually,
  type Malote,
  type Merchant,
  type Receiver,
  startMalote,
  startReceiver,
} from '../../support/index.js';
import { expectInvalid, expectRefusal } from './refusals.js';
import { storedEvents } from './topics.js';

const [EVENTS, BATCH, TYPES] = ['/v1/webhooks/events', '/v1/webhooks/events/batch', '/v1/webhooks/event-types'];
const MIB = 1024 * 1024;

let malote: Malote;
let other: Malote;
let shop: Merchant;
let receiver: Receiver;

beforeAll(async () => {
  malote = await startMalote({ roles: ['gateway', 'dispatcher'] });
  other = await malote.startAnother({ roles: ['gateway'] });
});
beforeEach(async () => {
  [shop, receiver] = await Promise.all([malote.newMerchant(), startReceiver()]);
  await shop.newEndpoint(receiver.url, { ordered: true });
});
afterEach(() => receiver.close());
afterAll(() => malote.close());

const stored = () => storedEvents(malote, shop);
const event = (fields = {}) => ({ type: 'order.paid', data: {}, ...fields });
const withData = (data: string) => `{"type":"order.paid","data":${data}}`;
const keyed = (key: string) => ({ 'idempotency-key': key });
const idsOf = (answer) => answer.json.data.map(({ id }) => id);

describe('publishing', () => {
  it('carries data byte for byte, alone and in a batch', async () => {
    const payloads = [
      '{"id":9007199254740993}',
      '{ "b":1,"2":0,\r\n"1":0,"a":1.50,"e":1e21,"n":-0}',
      '"\\u0000 \\ud800 ñ 🎉 \u2028"',
      '[1]',
      '0',
      'null',
      '{"__proto__":{"data":1}}',
    ];
    const ids = [];
    for (const data of payloads)
      ids.push((await shop.post(EVENTS, `\ufeff { "data" : ${data} , "type":"order.paid"}\r\n`)).json.id);
    ids.push(...idsOf(await shop.post(BATCH, `{"events":[${payloads.map(withData).join()}]}`)));

    const requests = await receiver.received(ids.length);
    const sent = ids.map(
      (id) => /"data":(.*)}$/s.exec(requests.find(({ headers }) => headers['webhook-id'] === id)!.text)![1],
    );
    expect(sent).toEqual([...payloads, ...payloads]);
  });

  it('takes fields as people type them', async () => {
    await shop.publish({
      resource: null,
      tags: [' EU ', 'EU'],
      occurredAt: '2026-03-01 09:30:00-03:00',
      consent: { ' Ad_User_Data': 'GRANTED' },
      attribution: { channel: 'TikTok', clickId: null },
    });
    expect(await stored()).toMatchObject([
      {
        tags: ['EU'],
        occurredAtMs: Date.UTC(2026, 2, 1, 12, 30),
        consent: { ad_user_data: 'granted' },
        channel: 'tiktok',
      },
    ]);
  });

  it('names the field of a bad event, and stores nothing', async () => {
    const cases: [unknown, string][] = [
      [undefined, 'body'],
      ['[]', 'body'],
      [withData('{"a":01}'), 'body'],
      [`${withData('1')}x`, 'body'],
      [Buffer.from(withData('"São"'), 'latin1'), 'body'],
      [{ data: 1 }, 'type'],
      [{ type: 'a' }, 'data'],
      ['{"type":"a","data":1,"d\\u0061ta":2}', 'data'],
      [withData('['.repeat(129) + ']'.repeat(129)), 'data'],
      ...['', 'a b', 'a..b', 'a.*', 'a\0', 'a'.repeat(256), 7, 'webhook.test', 'webhook.disabled'].map((type) => [
        event({ type }),
        'type',
      ]),
      [event({ resourceId: '\ud800' }), 'resourceId'],
      [event({ idempotencyKey: 'a\0' }), 'idempotencyKey'],
      [event({ tags: [...'abcdef'] }), 'tags'],
      [event({ tags: ['a', 1] }), 'tags[1]'],
      [event({ occurredAt: '01/03/2026' }), 'occurredAt'],
      [event({ occurredAt: '2026-02-30' }), 'occurredAt'],
      [event({ consent: { ad_user_data: 'maybe' } }), 'consent.ad_user_data'],
      [event({ attribution: { clickId: 1 } }), 'attribution.clickId'],
      [event({ payload: 1 }), 'payload'],
    ];
    for (const [body, field] of cases) expectInvalid(await shop.post(EVENTS, body), field);
    expectInvalid(await shop.post(EVENTS, event(), keyed('k'.repeat(256))), 'Idempotency-Key');
    expectInvalid(await shop.post(EVENTS, event(), { ...keyed('a'), 'x-idempotency-key': 'b' }), 'Idempotency-Key');
    expect(await stored()).toEqual([]);
    expect((await shop.post(EVENTS, withData('['.repeat(128) + ']'.repeat(128)))).status).toBe(202);
  });

  it('refuses one oversized event without failing its neighbours', async () => {
    const sized = (bytes: number) => shop.post(EVENTS, withData(`"${'x'.repeat(bytes - 2)}"`));
    const [over, ...rest] = await Promise.all([MIB + 1, MIB, ...Array(10).fill(100)].map(sized));
    expectRefusal(over, 'payloadTooLarge');
    expect(rest.map(({ status }) => status)).toEqual(Array(11).fill(202));
    expect(await receiver.received(11)).toHaveLength(11);
  });

  it('refuses a body past the limit, whether or not its length is declared', async () => {
    expectRefusal(await shop.post(BATCH, Buffer.alloc(17 * MIB, ' ')), 'payloadTooLarge');
    const body = Readable.from(Array(3).fill(Buffer.alloc(MIB, ' ')));
    const answer = await request(malote.url + EVENTS, { method: 'POST', headers: { selectkey: shop.key }, body });
    expect(await answer.body.json()).toMatchObject({ error: { code: 'payloadTooLarge' } });
  });

  it('counts what it accepts and refuses', async () => {
    const elsewhere = other.admin.withKey(shop.key);
    const count = async (series: string) =>
      Number(
        (await other.admin.get('/metrics')).text
          .split('\n')
          .find((line) => line.startsWith(series))
          ?.split(' ')[1] ?? 0,
      );
    const before = await count('malote_events_accepted_total{source="batch"}');
    await elsewhere.post(BATCH, { events: [event(), event()] });
    await elsewhere.post(BATCH, {});
    expect(await count('malote_events_accepted_total{source="batch"}')).toBe(before + 2);
    expect(await count('malote_events_refused_total{source="batch",code="invalidParameters"}')).toBe(1);
  });
});

describe('an idempotency key', () => {
  it('makes one event and one request of a race through two gateways', async () => {
    const gateways = [shop, other.admin.withKey(shop.key)];
    const answers = await Promise.all(
      Array.from({ length: 20 }, (_, n) => gateways[n % 2].post(EVENTS, event(), keyed('race'))),
    );
    expect(new Set(answers.map(({ status, text }) => status + text))).toEqual(new Set([202 + answers[0].text]));
    expect((await stored()).map(({ id }) => id)).toEqual([answers[0].json.id]);
    expect(await receiver.received(1)).toHaveLength(1);
  });

  it("conflicts with another body, and is each merchant's own", async () => {
    const { id } = await shop.publish({ data: 1 }, keyed('k'));
    expectRefusal(await shop.post(EVENTS, event({ data: 2 }), keyed('k')), 'idempotencyConflict');
    expectRefusal(await shop.post(EVENTS, event({ data: 1, subjectId: 'u' }), keyed('k')), 'idempotencyConflict');
    expect((await shop.post(EVENTS, '{ "data":1, "type":"order.paid" }', { 'x-idempotency-key': 'k' })).json.id).toBe(
      id,
    );
    expect(idsOf(await shop.post(BATCH, { events: [event({ data: 1, idempotencyKey: 'k' })] }))).toEqual([id]);
    expect((await (await malote.newMerchant()).publish({ data: 1 }, keyed('k'))).id).not.toBe(id);
  });

  it('is free again after 24 hours', async () => {
    const { id } = await shop.publish({ data: 1 }, keyed('k'));
    await malote.query("UPDATE idempotency_claims SET claimed_at = now() - interval '24:00:01' WHERE event_id = $1", [
      id,
    ]);
    expect((await shop.publish({ data: 2 }, keyed('k'))).id).not.toBe(id);
  });

  it('is swept once it has expired, and no sooner', async () => {
    const ids = [(await shop.publish({}, keyed('old'))).id, (await shop.publish({}, keyed('new'))).id];
    await malote.query("UPDATE idempotency_claims SET claimed_at = now() - interval '24:00:01' WHERE event_id = $1", [
      ids[0],
    ]);
    await other.restart();
    const sql = 'SELECT event_id FROM idempotency_claims WHERE event_id = ANY($1)';
    await eventually(async () => expect(await malote.query(sql, [ids])).toEqual([{ event_id: ids[1] }]));
  });

  it('is taken over, under the same id, from a gateway that died before it appended', async () => {
    const { id } = await shop.publish({}, keyed('k'));
    const lostId = `${id.slice(0, -8)}00000000`;
    const sql = `UPDATE idempotency_claims SET event_id = $2, lease_until_ms = extract(epoch FROM now()) * 1000 + 300
                 WHERE event_id = $1 AND lease_until_ms IS NULL RETURNING name`;
    await eventually(async () => (await malote.query(sql, [id, lostId])).length === 1);
    expect((await shop.publish({}, keyed('k'))).id).toBe(lostId);
    expect((await stored()).map((header) => header.id)).toContain(lostId);
  });
});

describe('a batch', () => {
  it('keeps its order, with keys and without', async () => {
    const events = Array.from({ length: 1000 }, (_, n) =>
      event({ resourceId: 'r', data: n, idempotencyKey: n % 2 ? `k${n}` : undefined }),
    );
    const ids = idsOf(await shop.post(BATCH, { events }));
    expect((await stored()).map(({ id }) => id)).toEqual(ids);
  });

  it('is refused whole, naming the index', async () => {
    const { merchantId } = await malote.newMerchant();
    expectInvalid(await shop.post(BATCH, { events: [event(), { data: 1 }] }), 'events[1].type');
    expectInvalid(await shop.post(BATCH, { events: [event(), event(), 3] }), 'events[2]');
    expectInvalid(await shop.post(BATCH, { events: [event(), event({ merchantId })] }), 'events[1].merchantId');
    for (const events of [[], {}, Array(1001).fill(event())])
      expectInvalid(await shop.post(BATCH, { events }), 'events');
    expect(await stored()).toEqual([]);
  });

  it('leaves its other keys unused when one conflicts', async () => {
    await shop.publish({ data: 1 }, keyed('used'));
    const refused = await shop.post(BATCH, {
      events: [event({ idempotencyKey: 'new' }), event({ idempotencyKey: 'used' })],
    });
    expectRefusal(refused, 'idempotencyConflict');
    expect(refused.json.error.message).toContain('events[1]');
    expect(await stored()).toHaveLength(1);
    await shop.publish({ data: 'another body' }, keyed('new'));
  });

  it('makes one event of a key that it repeats, or that racing batches share', async () => {
    const keys = [...'abcdefgha'];
    const send = (api, order) => api.post(BATCH, { events: order.map((idempotencyKey) => event({ idempotencyKey })) });
    const [forward, backward] = await Promise.all([
      send(shop, keys),
      send(other.admin.withKey(shop.key), keys.toReversed()),
    ]);
    expect(idsOf(backward).reverse()).toEqual(idsOf(forward));
    expect(await stored()).toHaveLength(8);
    const contradiction = [1, 2].map((data) => event({ data, idempotencyKey: 'z' }));
    expectRefusal(await shop.post(BATCH, { events: contradiction }), 'idempotencyConflict');
  });

  it('can be retried under one Idempotency-Key', async () => {
    const send = async () => idsOf(await shop.post(BATCH, { events: [event(), event()] }, keyed('batch')));
    expect(await send()).toEqual(await send());
    expect(await stored()).toHaveLength(2);
  });

  it("speaks for a platform's sub-accounts, even one just made through another gateway", async () => {
    const seller = await other.admin.withKey(shop.key).newMerchant();
    const [id] = idsOf(await shop.post(BATCH, { events: [event({ merchantId: seller.merchantId })] }));
    expect(await storedEvents(malote, seller)).toMatchObject([{ id, platformId: shop.merchantId }]);
  });
});

describe('the catalogue', () => {
  const needs = (name: string) => ({ type: 'object', required: [name], properties: { [name]: { type: 'integer' } } });
  const define = (schemas: object, name = 'order.paid') => shop.put(`${TYPES}/${name}`, { schemas });

  it('holds each event to its version, in every gateway and for sub-accounts, until the entry goes', async () => {
    const seller = await shop.newMerchant();
    expect(
      (await shop.post(TYPES, { name: 'order.paid', schemas: { 1: needs('amount'), 2: needs('cents') } })).status,
    ).toBe(201);
    const elsewhere = other.admin.withKey(seller.key);
    expectInvalid(await elsewhere.post(EVENTS, event()), 'data.amount');
    expectInvalid(
      await shop.post(BATCH, { events: [event({ schemaVersion: '2', data: { cents: '1' } })] }),
      'events[0].data.cents',
    );
    expectInvalid(await shop.post(EVENTS, event({ schemaVersion: '3' })), 'schemaVersion');
    await shop.publish({ schemaVersion: '2', data: { cents: 1 } });
    await shop.publish({ type: 'order.unlisted' });
    await (await malote.newMerchant()).publish();

    expect((await seller.get(TYPES)).json.data).toMatchObject([{ name: 'order.paid', merchantId: shop.merchantId }]);
    expectRefusal(await seller.put(`${TYPES}/order.paid`, {}), 'forbidden');
    expectInvalid(await shop.post(TYPES, { name: 'order.paid' }), 'name');
    await shop.delete(`${TYPES}/order.paid`);
    expect((await elsewhere.post(EVENTS, event())).status).toBe(202);
  });

  it('refuses a schema that it could not enforce, and fetches none', async () => {
    for (const schema of [{ $ref: '#' }, { $ref: `${receiver.url}/schema.json` }, { pattern: '(' }]) {
      expectInvalid(await define({ 1: schema }), 'schemas.1');
    }
    expectInvalid(await define({ 1: { type: 'whole' } }), 'schemas.1.type');
    expect(receiver.connections).toBe(0);
  });

  it('stops a pattern that would never end, and goes on checking', async () => {
    await define({ 1: { type: 'string', pattern: '^(a+)+$' } });
    const refused = await shop.post(EVENTS, event({ data: `${'a'.repeat(80)}!` }));
    expectInvalid(refused, 'data');
    expect(refused.json.error.message).toContain('too long');
    await eventually(() => shop.publish({ data: 'aaa' }));
  });
});

describe('a subject', () => {
  const path = `/v1/subjects/${encodeURIComponent('ana/1@example.test')}`;

  it("stands as its merchant and that merchant's platform have said", async () => {
    const seller = await shop.newMerchant();
    await Promise.all([
      shop.put(`${path}/consent`, { AD_USER_DATA: 'Denied' }),
      seller.put(`${path}/consent`, { email: 'denied' }),
    ]);
    expect((await seller.put(`${path}/consent`, { ad_user_data: 'granted' })).json.revoked).toEqual([
      'ad_user_data',
      'email',
    ]);
    expect((await shop.put(`${path}/consent`, { ad_user_data: 'granted' })).json).toMatchObject({
      revoked: [],
      erased: false,
    });
    await shop.delete(path);
    expect((await seller.get(path)).json).toEqual({
      subjectId: 'ana/1@example.test',
      revoked: ['email'],
      erased: true,
    });
    expect(JSON.stringify(await malote.query('SELECT * FROM subjects'))).not.toContain('example.test');
  });

  it('gets nothing sent once its revocation is answered', async () => {
    await shop.newEndpoint(`${receiver.url}/partner`, { ordered: true, eligibility: { consent: ['Ad_User_Data'] } });
    await shop.put('/v1/subjects/u1/consent', { ad_user_data: 'denied' });
    for (const subjectId of ['u1', 'u2'])
      await shop.publish({ subjectId, data: subjectId, resourceId: 'r', consent: { ad_user_data: 'granted' } });
    const requests = await receiver.received(1, (request) => request.path === '/partner');
    expect(requests.map(({ text }) => JSON.parse(text).data)).toEqual(['u2']);
  });

  it('needs a purpose and a decision', async () => {
    expectInvalid(await shop.put(`${path}/consent`, {}), 'body');
    expectInvalid(await shop.put(`${path}/consent`, { ad_user_data: false }), 'consent.ad_user_data');
    expectInvalid(await shop.delete(`/v1/subjects/${'u'.repeat(256)}`), 'subjectId');
  });
});
