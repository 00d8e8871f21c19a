import { DAY_MS } from '#domain/time.js';
import { newId } from '#domain/ids.js';
import { eventually, startMalote, startReceiver } from '../support/index.js';
import { dispatchCount, dispatchLike, publishMany } from '../support/waiting.js';

const PAYLOAD = '{"b":1, "2":0,"id":9007199254740993,"a":1.50,"e":1e21,"n":-0,"s":"\\u0000ñ\u2028"}';
const day = (offset = 0) => new Date(Date.now() + offset * DAY_MS).toISOString().slice(0, 10);

let malote, receiver, shop, other, branch, good, bad, held, ids, resendId;

const get = async (path, api = shop) => (await api.get(`/v1/webhooks/${path}`)).json;
const namesOf = (found) => found.map((id) => Object.keys(ids).find((name) => ids[name] === id)).join(' ');
const eventsUnder = async (query, api = shop) => {
  const { data, total } = await get(`events?sort=ascending&${query}`, api);
  expect(total).toBe(data.length);
  return namesOf(data.map(({ id }) => id));
};

beforeAll(async () => {
  [malote, receiver] = await Promise.all([startMalote({ env: { MALOTE_READS_PER_SECOND: '10000' } }), startReceiver()]);
  receiver.answer(({ path }) => (path === '/good' ? 200 : { status: 500, body: 'out of stock' }));
  [shop, other] = await Promise.all([malote.newMerchant(), malote.newMerchant()]);
  branch = await shop.newMerchant();
  good = await shop.newEndpoint(`${receiver.url}/good`, { events: ['order.*'] });
  bad = await shop.newEndpoint(`${receiver.url}/Bad_100%25`, { events: ['order.refunded'], retrySchedule: [0.05] });
  held = await shop.newEndpoint(`${receiver.url}/held`, { events: ['invoice.sent'], paused: true });
  await shop.newEndpoint(`${receiver.url}/off`, { events: ['cart.left'], enabled: false });
  await shop.newEndpoint(`${receiver.url}/later`, { events: ['stock.low'], retrySchedule: [3600] });
  await branch.newEndpoint(`${receiver.url}/good`);

  const paid = `{"type":"order.paid","resource":"order","resourceId":"o1","tags":["eu","vip"],"data":${PAYLOAD}}`;
  ids = {
    paid: (await shop.post('/v1/webhooks/events', paid, { 'idempotency-key': 'k1' })).json.id,
    refunded: (await shop.publish({ type: 'order.refunded', resource: 'order', resourceId: 'o2', tags: ['eu'] })).id,
    invoice: (await shop.publish({ type: 'invoice.sent', resource: 'invoice', resourceId: 'o1' })).id,
    cart: (await shop.publish({ type: 'cart.left' })).id,
    stock: (await shop.publish({ type: 'stock.low' })).id,
    unwanted: (await shop.publish({ type: 'nobody.cares' })).id,
    branch: (await branch.publish({ resource: 'order', resourceId: 'o1', tags: ['eu'] }, { 'idempotency-key': 'k1' }))
      .id,
  };
  await dispatchLike(shop, ids.paid, { status: 'delivered' });
  resendId = (await shop.post(`/v1/webhooks/events/${ids.paid}`)).headers['x-request-id'];
  await dispatchCount(shop, 'subaccounts=true&status=delivered,dead_letter,retry_wait,suppressed', 7);
  await dispatchLike(shop, ids.refunded, { status: 'dead_letter' });
  await eventually(async () => expect(await eventsUnder('status=pending')).toBe('invoice stock'));
});
afterAll(() => Promise.all([malote.close(), receiver.close()]));

describe('the event list', () => {
  it.each([
    ['', 'paid refunded invoice cart stock unwanted'],
    ['status=delivered', 'paid'],
    ['STATUS=Failed, pending', 'refunded invoice stock'],
    ['status=suppressed&status=suppressed', 'cart unwanted'],
    ['type=order.paid,cart.left,order.paid', 'paid cart'],
    ['type=order.*', 'paid refunded'],
    ['type=order', ''],
    ['resource=order', 'paid refunded'],
    ['resourceId=o1', 'paid invoice'],
    ['tag=eu', 'paid refunded'],
    ['tag=eu&status=failed', 'refunded'],
    ['tag=vip&type=order.refunded', ''],
    ['resource=order&resourceid=o1&tag=eu&status=delivered&endpoint=good&idempotencykey=k1', 'paid'],
    ['idempotencykey=k1', 'paid'],
    ['endpoint=/good', 'paid refunded'],
    ['endpoint=bad_100%25', 'refunded'],
    ['endpoint=g_od', ''],
    ['endpoint=127.0.0.1', 'paid refunded invoice cart stock'],
    ["eventid=' OR 1=1", ''],
    [`daterangegte=${day(-1)}&daterangelte=${day(1)}&type=cart.left`, 'cart'],
    [`daterange=${day(-2)}`, ''],
    ['daterangegt=9999-12-31', ''],
    ['daterangelt=0001-01-01', ''],
    ['subaccounts=true&type=order.paid', 'paid branch'],
    ['subaccounts=true&tag=eu&status=delivered', 'paid branch'],
    ['subaccounts=true&resourceid=o1', 'paid invoice branch'],
    ['subaccounts=true&idempotencykey=k1', 'paid branch'],
    ['subaccounts=true&endpoint=good', 'paid refunded branch'],
  ])('with ?%s has: %s', async (query, names) => {
    expect(await eventsUnder(query)).toBe(names);
  });

  it('finds an event by its id, which is also the idempotency key of one that had none', async () => {
    expect(await eventsUnder(`eventid=${ids.cart}`)).toBe('cart');
    expect(await eventsUnder(`idempotencykey=${ids.cart}`)).toBe('cart');
    expect(await eventsUnder(`idempotencykey=${ids.paid}`)).toBe('');
  });

  it('judges status for the endpoint that is named', async () => {
    expect(await eventsUnder(`endpoint=${good.id}&status=failed`)).toBe('');
    expect(await eventsUnder(`endpoint=${bad.id}&status=failed`)).toBe('refunded');
    const { data } = await get(`events?endpoint=${good.id}&status=delivered&type=order.refunded`);
    expect(data).toMatchObject([{ id: ids.refunded, status: 'delivered' }]);
  });

  it('takes a time as a bound to the millisecond', async () => {
    const { createdAt } = await get(`events/${ids.paid}`);
    expect(await eventsUnder(`daterangelte=${createdAt}`)).toBe('paid');
    expect(await eventsUnder(`daterangelt=${createdAt}`)).toBe('');
  });
});

describe('the dispatch list', () => {
  const eventsOf = async (query) =>
    namesOf((await get(`dispatches?sort=ascending&${query}`)).data.map((row) => row.eventId));

  it.each([
    ['', 'paid refunded refunded invoice cart stock paid'],
    ['status=delivered', 'paid refunded paid'],
    ['status=pending,retry_wait', 'invoice stock'],
    ['reason=endpoint_disabled,attempts_exhausted', 'refunded cart'],
    ['responsestatus=500', 'refunded stock'],
    ['responsestatus=418', ''],
    ['onlyerrored=true', 'refunded stock'],
    ['onlyerrored=false&endpoint=good', 'paid refunded paid'],
    ['status=dead_letter&responsestatus=200', ''],
    ['replayid=nothing', ''],
    ['subaccounts=true&status=delivered', 'paid refunded branch paid'],
  ])('with ?%s has dispatches of: %s', async (query, names) => {
    expect(await eventsOf(query)).toBe(names);
  });

  it('finds by event, endpoint and request', async () => {
    expect(await eventsOf(`eventid=${ids.paid}`)).toBe('paid paid');
    expect(await eventsOf(`eventid=${ids.refunded}&endpoint=${bad.id}`)).toBe('refunded');
    expect((await get(`dispatches?requestid=${resendId}`)).data).toMatchObject([
      { trigger: 'resend', requestId: resendId },
    ]);
  });

  it('says what a waiting dispatch waits on', async () => {
    const [waiting] = (await get(`dispatches?endpoint=${held.id}`)).data;
    expect(waiting).toMatchObject({ status: 'pending', waitingOn: 'paused', attempts: 0, lastAttemptAt: null });
  });
});

describe('one event and one dispatch', () => {
  it('give the payload byte for byte, and the dispatches oldest first', async () => {
    const { text, json } = await shop.get(`/v1/webhooks/events/${ids.paid}`);
    expect(text).toContain(`"data":${PAYLOAD}}`);
    expect(json).toMatchObject({ status: 'delivered', tags: ['eu', 'vip'], erased: false });
    expect(json.dispatches).toMatchObject([{ trigger: 'publish', idempotencyKey: 'k1' }, { trigger: 'resend' }]);
  });

  it('give the audit line and the history', async () => {
    const { payloadHash } = await get(`events/${ids.refunded}`);
    const attempt = { responseStatusCode: 500, responseBody: 'out of stock', error: null, endpointVersion: 1 };
    expect(await dispatchLike(shop, ids.refunded, { endpointId: bad.id })).toMatchObject({
      event: 'order.refunded',
      reason: 'attempts_exhausted',
      attempts: 2,
      nextAttemptAt: null,
      schemaVersion: '1',
      idempotencyKey: ids.refunded,
      payloadHash,
      consent: { required: [], stated: {}, revoked: [], decidedAt: expect.any(String) },
      history: [1, 2].map((number) => ({ ...attempt, attempt: number })),
    });
  });

  it('show no payload or response to a key without the payloads scope', async () => {
    const reader = shop.withKey((await shop.post('/v1/keys', { name: 'Support', scopes: ['read'] })).json.apiKey);
    expect(await get(`events/${ids.paid}`, reader)).not.toHaveProperty('data');
    const { history } = await dispatchLike(reader, ids.refunded, { endpointId: bad.id });
    expect(history.map((attempt) => attempt.responseBody)).toEqual([undefined, undefined]);
  });

  it('are there as soon as the event is accepted', async () => {
    const { id } = await other.publish({ data: null });
    expect(await get(`events/${id}`, other)).toMatchObject({ id, data: null });
  });

  it("are unknown to another merchant, and to a sub-account's platform unless it asks", async () => {
    const [dispatch] = (await get(`events/${ids.paid}`)).dispatches;
    const paths = [
      `events/${ids.paid}`,
      `dispatches/${dispatch.id}`,
      `events/${newId('wbh', 1)}`,
      'events/x',
      'dispatches/x',
    ];
    const asked = [other, branch].flatMap((api) => paths.map((path) => get(`${path}?subaccounts=true`, api)));
    for (const answer of await Promise.all([...asked, get(`events/${ids.branch}`)]))
      expect(answer.error.code).toBe('notFound');
    expect(await get(`events/${ids.branch}?subaccounts=true`)).toMatchObject({ merchantId: branch.merchantId });

    const filters = [`eventid=${ids.paid}`, `endpoint=${good.id}`];
    const lists = [...filters.flatMap((filter) => [`events?${filter}`, `dispatches?${filter}`]), 'events?tag=vip'];
    for (const path of [...lists, `dispatches?requestid=${resendId}`]) {
      expect(await get(`${path}&subaccounts=true`, other)).toMatchObject({ total: 0, data: [] });
    }
    expect((await get(`dispatches/analytics?endpoint=${good.id}`, other)).totals.total).toBe(0);
  });
});

describe('analytics', () => {
  const expected = {
    total: 7,
    byStatus: { pending: 1, retry_wait: 1, delivered: 3, dead_letter: 1, suppressed: 1 },
    byReason: { attempts_exhausted: 1, endpoint_disabled: 1 },
    successRate: 0.75,
  };
  const totalsBy = async (query) =>
    Object.fromEntries((await get(`dispatches/analytics?${query}`)).groups.map(({ key, total }) => [key, total]));

  it('count the same from days, hours and odd minutes, before the roll-ups are summed and after', async () => {
    const [from, to] = [-300_000, 1000].map((ms) => new Date(Date.now() + ms).toISOString());
    const check = async () => {
      for (const query of ['', 'interval=hour', 'interval=week', `initdate=${from}&enddate=${to}`]) {
        const { totals, series } = await get(`dispatches/analytics?${query}`);
        expect(totals).toMatchObject({ ...expected, responseTime: { p99: expect.any(Number) } });
        expect(series.reduce((sum, { total }) => sum + total, 0)).toBe(7);
      }
    };
    await check();
    await eventually(async () => (await malote.query('SELECT FROM rollup_changes')).length === 0);
    await check();
  });

  it('group, and narrow to an endpoint or widen to sub-accounts', async () => {
    expect(await totalsBy('groupby=endpoint')).toMatchObject({ [good.id]: 3, [bad.id]: 1 });
    expect(await totalsBy('groupby=kind&subaccounts=true')).toEqual({ webhook: 8 });
    expect(await totalsBy(`groupby=type&endpoint=${good.id}`)).toEqual({ 'order.paid': 2, 'order.refunded': 1 });
    expect((await get(`dispatches/analytics?enddate=${day(-2)}`)).totals).toMatchObject({
      total: 0,
      successRate: null,
    });
  });

  it('leave out tests, and count what Google already has apart', async () => {
    const merchant = await malote.newMerchant();
    const { id } = await merchant.newEndpoint(`${receiver.url}/good`, { eligibility: { channels: ['google'] } });
    await merchant.post(`/v1/webhooks/endpoints/${id}/test`);
    await merchant.publish({ attribution: { channel: 'google', native: true } });
    await dispatchCount(merchant, 'status=delivered,suppressed', 2);
    expect((await get('dispatches/analytics', merchant)).totals).toMatchObject({ total: 1, preservedNatively: 1 });
  });
});

describe('paging', () => {
  it.each([
    'events?',
    'events?subaccounts=true&',
    'events?endpoint=127.0.0.1&',
    'dispatches?',
    'dispatches?endpoint=0.0.1&',
  ])('gives each row of %s once, by cursor and by offset, in both orders', async (list) => {
    const all = (await get(`${list}limit=100`)).data.map(({ id }) => id);
    expect(all.length).toBeGreaterThan(4);
    for (const [sort, expected] of Object.entries({ descending: all, ascending: all.toSorted() })) {
      for (const next of [(page) => `cursor=${page.nextCursor}`, (page) => `offset=${page.page.offset.next}`]) {
        const pages = [await get(`${list}limit=2&sort=${sort}`)];
        while (pages.at(-1).hasMore) pages.push(await get(`${list}limit=2&sort=${sort}&${next(pages.at(-1))}`));
        expect(pages.flatMap(({ data }) => data.map(({ id }) => id))).toEqual(expected);
        expect(new Set(pages.map(({ total }) => total))).toEqual(new Set([all.length]));
      }
    }
  });

  it('stops counting at 10,000', async () => {
    const merchant = await malote.newMerchant();
    await publishMany(merchant, 10_001);
    await eventually(async () =>
      expect(await get('events', merchant)).toMatchObject({ total: 10_000, totalIsCapped: true }),
    );
  });

  const BAD = [
    'limit=0',
    'limit=101',
    'offset=-1',
    'cursor=garbage',
    'sort=up',
    'status=done',
    'daterange=03/01/26',
    'colour=red',
  ];
  it.each([
    ...['events', 'dispatches'].flatMap((list) => BAD.map((query) => `${list}?${query}`)),
    'events?tag=a&tag=b',
    'events?status=dead_letter',
    'dispatches?responsestatus=2xx',
    'dispatches/analytics?groupby=colour',
    'dispatches/analytics?initdate=2026-03-02&enddate=2026-03-01',
  ])('refuses %s, naming the parameter', async (path) => {
    const { error } = await get(path);
    expect(error).toMatchObject({ statusCode: 400, params: [{ [/\?(\w+)/.exec(path)[1]]: expect.any(String) }] });
  });

  it('refuses a NUL in a filter', async () => {
    expect((await get('events?type=a%00')).error.statusCode).toBe(400);
  });
});
