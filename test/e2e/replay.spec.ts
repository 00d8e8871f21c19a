import { randomBytes } from 'node:crypto';
import { startMalote, startReceiver } from '../support/index.js';
import { replayLike, REPLAYS, replayToEnd, startReplay } from '../support/replays.js';
import { dataOf, dispatchCount, dispatchLike, eventIdOf, publishMany } from '../support/waiting.js';

let malote, merchant, receiver;

beforeAll(async () => {
  malote = await startMalote();
});
beforeEach(async () => {
  [merchant, receiver] = await Promise.all([malote.newMerchant(), startReceiver()]);
});
afterEach(() => receiver.close());
afterAll(() => malote.close());

const at = (path) => receiver.requests.filter((request) => request.path === path);
const change = (endpoint, fields) => merchant.patch(`/v1/webhooks/endpoints/${endpoint.id}`, fields);

describe('what a replay sends', () => {
  it('is what was suppressed while an endpoint was disabled', async () => {
    const endpoint = await merchant.newEndpoint(receiver.url);
    await dispatchLike(merchant, (await merchant.publish()).id, { status: 'delivered' });
    await change(endpoint, { enabled: false });
    const ids = await publishMany(merchant, 3);
    await dispatchCount(merchant, 'reason=endpoint_disabled', 3);
    await change(endpoint, { enabled: true });

    const filter = { Status: 'Failed, suppressed', daterangegte: '2020-01-01' };
    const replay = await replayToEnd(merchant, { filter, endpointId: endpoint.id });
    expect(replay).toMatchObject({ matched: 3, processed: 3, queued: 3, delivered: 3, deadLetter: 0, suppressed: 0 });
    expect(receiver.requests.slice(1).map(eventIdOf).sort()).toEqual(ids);
    await dispatchLike(merchant, ids[0], { trigger: 'replay', replayId: replay.id, status: 'delivered' });
  });

  it('fills a named endpoint oldest first, with events from just before and none from after', async () => {
    const ids = await publishMany(merchant, 700, (n) => ({ type: n % 7 ? 'order.paid' : 'order.void' }));
    const last = await merchant.publish({ type: 'order.paid' });
    expect(await startReplay(merchant, { filter: {}, dryRun: true })).toMatchObject({ id: null, matched: 701 });
    const endpoint = await merchant.newEndpoint(receiver.url, { events: ['order.paid'], maxConcurrency: 1 });
    expect(await replayToEnd(merchant, { filter: {} })).toMatchObject({ matched: 701, queued: 0 });

    const { id } = await startReplay(merchant, { endpointId: endpoint.id });
    const later = await merchant.publish();
    await replayLike(merchant, id, { status: 'completed', matched: 701, queued: 601, delivered: 601 });
    const received = (await receiver.received(602)).map(eventIdOf);
    expect(received.filter((one) => one !== later.id)).toEqual([...ids.filter((_id, n) => n % 7), last.id]);
    expect(received).toHaveLength(602);
  });

  it('by status, goes only to the endpoints where the event has it', async () => {
    receiver.answer(({ path }) => (path === '/broken' ? 500 : 200));
    await merchant.newEndpoint(`${receiver.url}/fine`);
    await merchant.newEndpoint(`${receiver.url}/broken`, { retrySchedule: [] });
    await publishMany(merchant, 2);
    await dispatchCount(merchant, 'status=dead_letter,delivered', 4);

    const failed = { filter: { status: ['failed'] } };
    expect(await replayToEnd(merchant, failed)).toMatchObject({ matched: 2, queued: 2, deadLetter: 2 });
    receiver.answer(200);
    expect(await replayToEnd(merchant, failed)).toMatchObject({ matched: 2, queued: 2, delivered: 2 });
    expect(await replayToEnd(merchant, failed)).toMatchObject({ matched: 0, queued: 0 });
    expect([at('/fine').length, at('/broken').length]).toEqual([2, 6]);
  });

  it('leaves out an endpoint whose dispatch is unfinished, even one of a moment ago', async () => {
    await merchant.newEndpoint(`${receiver.url}/paused`, { paused: true });
    await merchant.newEndpoint(`${receiver.url}/fine`);
    await merchant.publish();
    await receiver.received();
    expect(await replayToEnd(merchant, { filter: {} })).toMatchObject({ matched: 1, queued: 1, delivered: 1 });
    expect(at('/fine')).toHaveLength(2);
  });

  it('is suppressed for a subject who revoked consent, and skips one who was erased', async () => {
    await merchant.newEndpoint(receiver.url, { eligibility: { consent: ['ads'] } });
    await publishMany(merchant, 3, (n) => ({ subjectId: `u${n}`, consent: { ads: 'granted' } }));
    await dispatchCount(merchant, 'status=delivered', 3);
    await Promise.all([merchant.put('/v1/subjects/u0/consent', { ads: 'denied' }), merchant.delete('/v1/subjects/u1')]);

    const replay = await replayToEnd(merchant, { filter: {} });
    expect(replay).toMatchObject({ matched: 3, queued: 2, delivered: 1, suppressed: 1 });
    await dispatchCount(merchant, `replayid=${replay.id}&reason=consent_revoked`, 1);
    expect(receiver.requests.slice(3).map(dataOf)).toEqual([{ n: 2 }]);
  });

  it("covers a platform's sub-accounts when asked, each to its own endpoints", async () => {
    const seller = await merchant.newMerchant();
    await Promise.all([merchant.newEndpoint(`${receiver.url}/platform`), seller.newEndpoint(`${receiver.url}/seller`)]);
    await seller.publish();
    await dispatchCount(seller, 'status=delivered', 1);
    expect(await startReplay(merchant, { filter: {}, dryRun: true })).toMatchObject({ matched: 0 });
    expect(await replayToEnd(merchant, { filter: { subaccounts: true } })).toMatchObject({ matched: 1, delivered: 1 });
    expect(receiver.requests.map(({ path }) => path)).toEqual(['/seller', '/seller']);
  });

  it('includes payloads too large to share a page', async () => {
    const endpoint = await merchant.newEndpoint(receiver.url);
    const data = randomBytes(750_000).toString('base64');
    await publishMany(merchant, 10, () => ({ data }));
    await dispatchCount(merchant, 'status=delivered', 10);
    expect(await replayToEnd(merchant, { endpointId: endpoint.id })).toMatchObject({ delivered: 10 });
    expect(receiver.requests.slice(10).filter((request) => dataOf(request) === data)).toHaveLength(10);
  });
});

describe('a running replay', () => {
  async function fill(count, fields = {}, options = {}) {
    await publishMany(merchant, count);
    await startReplay(merchant, { filter: {}, dryRun: true });
    const endpoint = await merchant.newEndpoint(receiver.url, fields);
    return { endpoint, id: (await startReplay(merchant, { endpointId: endpoint.id, ...options })).id };
  }

  it('keeps its pace, pauses, resumes and sends each event once', async () => {
    const startedAtMs = Date.now();
    const { id } = await fill(100, {}, { ratePerSecond: 50 });
    await receiver.received();
    expect((await merchant.post(`${REPLAYS}/${id}/pause`)).json.status).toBe('paused');
    // A whole replay for another merchant takes long enough for this one to have stopped.
    const other = await malote.newMerchant();
    await replayToEnd(other, { filter: {} });
    const { queued } = (await merchant.get(`${REPLAYS}/${id}`)).json;
    await replayLike(merchant, id, { status: 'paused', queued, delivered: queued });
    expect(queued).toBeLessThan(100);

    expect((await merchant.post(`${REPLAYS}/${id}/resume`)).json.status).toBe('running');
    await replayLike(merchant, id, { status: 'completed', delivered: 100 });
    expect(receiver.requests.map(eventIdOf)).toEqual([...new Set(receiver.requests.map(eventIdOf))]);
    expect(receiver.requests.at(-1).atMs - startedAtMs).toBeGreaterThanOrEqual(1800);
    expect((await merchant.post(`${REPLAYS}/${id}/cancel`)).json.status).toBe('completed');
  });

  it('queues little for an endpoint that takes nothing, so a cancel spares the rest', async () => {
    const { id, endpoint } = await fill(2000, { paused: true });
    await dispatchCount(merchant, `replayid=${id}`, 500);
    expect((await merchant.post(`${REPLAYS}/${id}/cancel`)).json).toMatchObject({ status: 'canceled', queued: 500 });
    await change(endpoint, { paused: false });
    await replayLike(merchant, id, { status: 'canceled', matched: 2000, queued: 500, delivered: 500 });
    expect((await merchant.post(`${REPLAYS}/${id}/resume`)).status).toBe(400);
  });

  it('goes on to the others past a paused endpoint, and completes only after that one too', async () => {
    const [held, free] = [
      await merchant.newEndpoint(`${receiver.url}/held`, { enabled: false }),
      await merchant.newEndpoint(`${receiver.url}/free`, { enabled: false, events: ['order.void'] }),
    ];
    await publishMany(merchant, 1500, (n) => ({ type: n < 1400 ? 'order.paid' : 'order.void' }));
    await dispatchCount(merchant, 'status=suppressed', 1600);
    await Promise.all([change(held, { enabled: true, paused: true }), change(free, { enabled: true })]);

    const { id } = await startReplay(merchant, { filter: {} });
    await replayLike(merchant, id, { status: 'running', delivered: 100 });
    await change(held, { paused: false });
    await replayLike(merchant, id, { status: 'completed', queued: 1600, delivered: 1600 });
    expect([at('/held').length, at('/free').length]).toEqual([1500, 100]);
  });
});

describe('the replay routes', () => {
  it.each([
    [{}, 'filter'],
    [{ filter: 'failed' }, 'filter'],
    [{ filter: { staus: 'failed' } }, 'filter.staus'],
    [{ filter: { limit: 1 } }, 'filter.limit'],
    [{ filter: { status: 'lost' } }, 'filter.status'],
    [{ filter: { type: '' } }, 'filter.type'],
    [{ filter: { tag: 'a\0' } }, 'filter.tag'],
    [{ filter: { daterangegte: '03/01/2026' } }, 'filter.daterangegte'],
    [{ filter: {}, ratePerSecond: 0 }, 'ratePerSecond'],
    [{ filter: {}, dryrun: true }, 'dryrun'],
  ])('refuse %j, naming %s', async (body, field) => {
    const { error } = (await merchant.post(REPLAYS, body)).json;
    expect([error.statusCode, Object.keys(error.params[0])]).toEqual([400, [field]]);
    expect((await merchant.get(REPLAYS)).json.total).toBe(0);
  });

  it('list each replay once, and no dry run', async () => {
    const made = await Promise.all([1, 2, 3].map(() => replayToEnd(merchant, { filter: {} })));
    await startReplay(merchant, { filter: {}, dryRun: true });
    const first = (await merchant.get(`${REPLAYS}?limit=2&sort=ascending&status=completed`)).json;
    const second = (await merchant.get(`${REPLAYS}?limit=2&cursor=${first.nextCursor}`)).json;
    expect([...first.data, ...second.data]).toEqual(made.sort((a, b) => a.id.localeCompare(b.id)));
    expect((await merchant.get(`${REPLAYS}?status=running`)).json.total).toBe(0);
  });

  it('reveal and change nothing for another merchant', async () => {
    await merchant.publish();
    await startReplay(merchant, { filter: {}, dryRun: true });
    const endpoint = await merchant.newEndpoint(receiver.url, { paused: true });
    const { id } = await startReplay(merchant, { endpointId: endpoint.id });
    const stranger = await malote.newMerchant();

    const unknown = (await stranger.get(`${REPLAYS}/rpl_nothing`)).json;
    expect(unknown.error.statusCode).toBe(404);
    expect((await stranger.get(`${REPLAYS}/${id}`)).json).toEqual(unknown);
    for (const verb of ['pause', 'resume', 'cancel']) {
      expect((await stranger.post(`${REPLAYS}/${id}/${verb}`)).json).toEqual(unknown);
    }
    expect((await stranger.post(REPLAYS, { endpointId: endpoint.id })).status).toBe(404);
    expect(await startReplay(stranger, { filter: { endpoint: endpoint.id }, dryRun: true })).toMatchObject({
      matched: 0,
    });
    expect((await stranger.get(REPLAYS)).json.total).toBe(0);
    await replayLike(merchant, id, { status: 'running', queued: 1 });
  });
});
