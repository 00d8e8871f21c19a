import { createHash } from 'node:crypto';
import { parse } from 'csv-parse/sync';
import pg from 'pg';
import { Agent, request } from 'undici';
import { eventually, startMalote, startReceiver } from '../support/index.js';
import { dispatchCount, dispatchLike, publishMany } from '../support/waiting.js';

const EXPORT = '/v1/webhooks/dispatches/export';
let malote, receiver;

beforeAll(async () => {
  [malote, receiver] = await Promise.all([startMalote(), startReceiver()]);
});
afterAll(() => Promise.all([malote.close(), receiver.close()]));

const csvOf = async (api, query = '') => parse((await api.get(`${EXPORT}?${query}`)).text, { columns: true }) as any[];
const linesOf = async (api, query = '') =>
  (await api.get(`${EXPORT}?format=jsonl&${query}`)).text
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));

it('gives a postback that failed twice one audit line, with every attempt and no secret', async () => {
  const merchant = await malote.newMerchant();
  receiver.answer({ status: 500, body: 'marked-response' }, 502, 200);
  const url = `${receiver.url}/pb?click={attribution.clickId}&token=marked-token`;
  const endpoint = await merchant.newEndpoint(url, { kind: 'postback', retrySchedule: [0.05, 0.05] });
  const fields = { consent: { ad_user_data: 'granted' }, attribution: { clickId: 'marked-click' }, schemaVersion: '2' };
  const { id } = await merchant.publish({ ...fields, data: 'marked-payload' }, { 'idempotency-key': 'order-1' });
  const { history, merchant: _, _links, ...line } = await dispatchLike(merchant, id, { status: 'delivered' });

  const shown = history.map(({ responseBody: _body, url: _url, ...attempt }) => attempt);
  expect(await linesOf(merchant)).toEqual([{ ...line, history: shown }]);
  expect(await csvOf(merchant)).toEqual([
    expect.objectContaining({
      id: line.id,
      endpointId: endpoint.id,
      kind: 'postback',
      event: 'order.paid',
      schemaVersion: '2',
      consentRequired: 'ad_user_data',
      consentStated: 'ad_user_data:granted',
      attempts: '3',
      responseStatusCodes: '500|502|200',
      attemptTimes: history.map(({ at }) => at).join('|'),
      idempotencyKey: 'order-1',
      payloadHash: createHash('sha256').update('"marked-payload"').digest('hex'),
    }),
  ]);
  for (const format of ['csv', 'jsonl']) {
    expect((await merchant.get(`${EXPORT}?format=${format}`)).text).not.toContain('marked-');
  }
});

it('keeps cells text in a spreadsheet, and JSON as it is', async () => {
  const merchant = await malote.newMerchant();
  await merchant.newEndpoint(receiver.url, { enabled: false });
  const keys = ['=SUM(1,2)', '@A1', '9007199254740993', '007', 'say "olá", twice; thrice'];
  await publishMany(merchant, keys.length, (n) => ({ idempotencyKey: keys[n] }));
  await dispatchCount(merchant, 'status=suppressed', keys.length);

  await eventually(async () => expect((await linesOf(merchant)).map((line) => line.idempotencyKey)).toEqual(keys));
  const cells = (await csvOf(merchant)).map((row) => row.idempotencyKey);
  expect(cells).toEqual(["'=SUM(1,2)", "'@A1", "'9007199254740993", "'007", keys[4]]);
});

it('answers a header alone when nothing matches, and 400 to what it does not know', async () => {
  const merchant = await malote.newMerchant();
  const answer = await merchant.get(`${EXPORT}?FORMAT=CSV`);
  expect(answer.text).toMatch(/^id,createdAt,[\w,]+\r\n$/);
  expect(answer.headers['content-type']).toBe('text/csv; charset=utf-8');
  expect(await merchant.get(`${EXPORT}?format=jsonl`)).toMatchObject({ status: 200, text: '' });
  const marked = await request(`${malote.url}${EXPORT}?bom=true`, { headers: { selectkey: merchant.key } });
  expect(Buffer.from(await marked.body.arrayBuffer()).toString()).toBe(`\ufeff${answer.text}`);
  for (const query of ['format=xlsx', 'limit=5', 'status=failed']) {
    expect((await merchant.get(`${EXPORT}?${query}`)).json.error.code).toBe('invalidParameters');
  }
});

describe('a long export', () => {
  const EVENTS = 1000;
  const ENDPOINTS = 8;
  let merchant, endpoint;

  beforeAll(async () => {
    merchant = await malote.newMerchant();
    // Long lines, so that the whole is more than the sockets between the two ends hold.
    const url = `${receiver.url}/${'long/'.repeat(350)}`;
    for (let n = 0; n < ENDPOINTS; n++) endpoint = await merchant.newEndpoint(url, { enabled: false });
    await publishMany(merchant, EVENTS);
    await dispatchCount(merchant, 'status=suppressed', EVENTS * ENDPOINTS);
  });

  // A connection that has carried a long answer has grown its buffers, so each gets a new one.
  const begin = () => request(malote.url + EXPORT, { headers: { selectkey: merchant.key }, dispatcher: new Agent() });

  it('has each matching dispatch once, in order, and nothing of another merchant', async () => {
    const ids = (await linesOf(merchant)).map(({ id }) => id);
    expect(ids).toHaveLength(EVENTS * ENDPOINTS);
    expect(ids).toEqual([...new Set(ids)].sort());
    const ofOne = (await csvOf(merchant, `endpoint=${endpoint.id}&sort=descending`)).map(({ id }) => id);
    expect(ofOne).toEqual([...new Set(ofOne)].sort().reverse());
    expect(ofOne).toHaveLength(EVENTS);
    expect(await linesOf(merchant, 'status=delivered')).toEqual([]);
    expect(await linesOf(merchant, 'daterangelt=2020-01-01')).toEqual([]);
    expect(await linesOf(await malote.newMerchant(), `endpoint=${endpoint.id}`)).toEqual([]);
  });

  it('waits for its reader, and cuts the connection when a later page fails', async () => {
    const { statusCode, body } = await begin();
    // Another export runs to its end meanwhile; so would this one, if it did not wait.
    await linesOf(merchant);
    const blocker = new pg.Client(malote.env.DATABASE_URL);
    await blocker.connect();
    await blocker.query('BEGIN; LOCK TABLE dispatches');
    const outcome = body.text().then(
      () => 'whole',
      () => 'cut',
    );
    const cancel = `SELECT pg_cancel_backend(pid) FROM pg_stat_activity
      WHERE datname = current_database() AND wait_event_type = 'Lock' AND query LIKE '%outcome_code%'`;
    await eventually(async () => (await malote.query(cancel)).length > 0).finally(() => blocker.end());
    expect([statusCode, await outcome]).toEqual([200, 'cut']);
  });

  it('does not keep the gateway from stopping', async () => {
    const { body } = await begin();
    body.on('error', () => undefined);
    expect(await malote.stop()).toBe(0);
    await expect(body.text()).rejects.toThrow();
  });
});
