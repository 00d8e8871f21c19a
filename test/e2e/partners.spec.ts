import { createHash } from 'node:crypto';
import { eventually, type Malote, type Receiver, startMalote, startReceiver } from '../support/index.js';
import { CONVERSION, STAND_INS, type StandIn, standInOf, TOKEN } from '../support/partners.js';
import { readJsonTopic } from './gateway/topics.js';

const GRANTED = { ad_user_data: 'granted' };

let malote: Malote;
const receivers: Receiver[] = [];
beforeAll(async () => (malote = await startMalote()));
afterAll(() => Promise.all([malote.close(), ...receivers.map((receiver) => receiver.close())]));

async function newReceiver() {
  const receiver = await startReceiver();
  receivers.push(receiver);
  return receiver;
}

/** A new merchant with one endpoint, at a stand-in that accepts everything until told otherwise. */
async function setUp(standIn: StandIn, fields = {}) {
  const [merchant, partner] = await Promise.all([malote.newMerchant(), newReceiver()]);
  partner.answer(standIn.accepted);
  const endpoint = await merchant.newEndpoint(partner.url + standIn.path, {
    kind: standIn.kind,
    events: ['order.*'],
    retrySchedule: [0.05, 0.05],
    eligibility: { consent: ['ad_user_data'] },
    ...standIn.settings(),
    ...fields,
  });
  return {
    merchant,
    partner,
    endpoint,
    path: `/v1/webhooks/endpoints/${endpoint.id}`,
    convert: async (event = {}) => (await merchant.publish({ data: CONVERSION, consent: GRANTED, ...event })).id,
    replay: (filter: object) => merchant.post('/v1/webhooks/replays', { filter }),
    /** Waits for the event's dispatches to match, and gives the last with its history. */
    settled: (eventId: string, ...expected: object[]) =>
      eventually(async () => {
        const { dispatches } = (await merchant.get(`/v1/webhooks/events/${eventId}`)).json;
        expect(dispatches).toMatchObject(expected);
        return (await merchant.get(`/v1/webhooks/dispatches/${dispatches.at(-1).id}`)).json;
      }),
  };
}

const DELIVERED = { status: 'delivered' };
const REVOKED = { status: 'suppressed', reason: 'consent_revoked' };

describe.each(STAND_INS.filter(({ kind }) => kind !== 'webhook'))('a $kind endpoint', (standIn) => {
  it.concurrent('gets a conversion, and the same one on a replay', async () => {
    const { partner, endpoint, convert, replay, settled } = await setUp(standIn);
    const id = await convert({ idempotencyKey: 'order-1' });
    await settled(id, DELIVERED);
    await replay({ eventid: id });
    await settled(id, DELIVERED, { ...DELIVERED, trigger: 'replay' });

    const [first, again] = partner.requests;
    expect(standIn.read(first, endpoint.secret)).toBe(standIn.kind === 'ga4' ? 'o1' : 'order-1');
    expect([again.path, again.text]).toEqual([first.path, first.text]);
  });

  it.concurrent('slows down as a whole when throttled', async () => {
    const { merchant, partner, path, convert, settled } = await setUp(standIn);
    const throttled = typeof standIn.throttled === 'number' ? { status: standIn.throttled } : standIn.throttled;
    partner.answer({ ...throttled, headers: { 'retry-after': '3' } }, standIn.accepted);
    const first = await convert();
    await eventually(async () => (await merchant.get(path)).json.health.status === 'throttled');
    await settled(await convert(), { ...DELIVERED, attempts: 1 });
    await settled(first, { ...DELIVERED, attempts: 2 });

    const [refused, ...later] = partner.requests;
    for (const { atMs } of later) expect(atMs - refused.atMs).toBeGreaterThanOrEqual(3000);
  });

  it.concurrent('gives up at once on a permanent failure', async () => {
    const { partner, convert, settled } = await setUp(standIn);
    partner.answer(standIn.rejected);
    const reason = standIn.kind === 'selectwin' ? 'gone' : 'permanent_response';
    await settled(await convert(), { status: 'dead_letter', reason, attempts: 1 });
  });

  it.concurrent('gets nothing about a subject while a revocation stands', async () => {
    const { merchant, partner, convert, settled } = await setUp(standIn);
    await merchant.put('/v1/subjects/u1/consent', { ad_user_data: 'denied' });
    await settled(await convert({ subjectId: 'u1' }), REVOKED);
    expect(partner.requests).toEqual([]);
    await merchant.put('/v1/subjects/u1/consent', GRANTED);
    await settled(await convert({ subjectId: 'u1' }), DELIVERED);
  });

  it.concurrent('rolls back to settings that worked', async () => {
    const { merchant, partner, endpoint, path, convert, settled } = await setUp(standIn);
    await merchant.patch(path, { endpoint: `${partner.url}/wrong` });
    const wrong = await settled(await convert(), DELIVERED);
    await merchant.post(`${path}/rollback`, { version: 1 });
    const right = await settled(await convert(), DELIVERED);

    expect([wrong, right].map(({ history }) => history[0].endpointVersion)).toEqual([2, 3]);
    expect(partner.requests.map((request) => request.path.split('?')[0])).toEqual([
      '/wrong',
      standIn.path.split('?')[0],
    ]);
    expect(standIn.read(partner.requests[1], endpoint.secret)).toBeTruthy();
  });

  it.concurrent('shows its token in no answer, export, fact or log, though the partner echoes it', async () => {
    const { merchant, partner, endpoint, path, convert, settled } = await setUp(standIn);
    partner.answer(({ path, headers, text }) => ({ status: 500, body: { path, headers, text } }));
    const eventId = await convert();
    const dispatch = await settled(eventId, { status: 'dead_letter', attempts: 3 });
    const routes = ['endpoints', `endpoints/${endpoint.id}/versions`, 'events', 'dispatches', 'dispatches/export'];
    const answers = await Promise.all(routes.map((route) => merchant.get(`/v1/webhooks/${route}`)));
    answers.push(await merchant.post(`${path}/preview`, { eventId }));

    expect(answers.map(({ status }) => status)).toEqual(answers.map(() => 200));
    expect(JSON.stringify(partner.requests)).toContain(TOKEN);
    const facts = await readJsonTopic(malote, 'dispatches');
    expect(facts.map((fact) => fact.eventId)).toContain(eventId);
    expect(JSON.stringify([endpoint, dispatch, answers, facts, malote.logs])).not.toContain(TOKEN);
    if (standIn.kind !== 'selectwin') expect(JSON.stringify(partner.requests)).not.toMatch(/buyer@|91234/i);
  });
});

describe.each(STAND_INS.filter(({ revoked }) => revoked))('a revoked $kind token', (standIn) => {
  it.concurrent('holds the work, raises webhook.failing, and a new one drains it', async () => {
    const settings = { ...standIn.settings('revoked-token'), retrySchedule: [] };
    const { merchant, partner, path, convert, settled } = await setUp(standIn, settings);
    const alerts = await newReceiver();
    await merchant.newEndpoint(alerts.url, { events: ['webhook.failing'] });
    partner.answer((request) => (JSON.stringify(request).includes(TOKEN) ? standIn.accepted : standIn.revoked));

    const ids = [await convert()];
    await alerts.received(1);
    ids.push(await convert(), await convert());
    for (const id of ids) await settled(id, { waitingOn: 'credentials' });
    expect(partner.requests).toHaveLength(1);

    await merchant.patch(path, { config: { accessToken: TOKEN } });
    for (const id of ids) await settled(id, DELIVERED);
  });
});

describe('a partner', () => {
  const postback = standInOf('postback');

  it.concurrent('that fails twice leaves one audit line', async () => {
    const { partner, endpoint, convert, settled } = await setUp(postback);
    partner.answer(503, 500, 200);
    const eventId = await convert({ idempotencyKey: 'order-7', schemaVersion: '2' });
    const line = await settled(eventId, { ...DELIVERED, attempts: 3 });

    expect(line).toMatchObject({
      kind: 'postback',
      endpointId: endpoint.id,
      eventId,
      event: 'order.paid',
      schemaVersion: '2',
      consent: { required: ['ad_user_data'], stated: GRANTED, revoked: [] },
      idempotencyKey: 'order-7',
      payloadHash: createHash('sha256').update(JSON.stringify(CONVERSION)).digest('hex'),
      history: [503, 500, 200].map((responseStatusCode) => ({
        responseStatusCode,
        at: expect.any(String),
        requestHash: createHash('sha256').update(partner.requests[0].path).digest('hex'),
        url: `${partner.url}/pb?amount=1990&txid=order-7&token=***`,
      })),
    });
    expect(partner.requests.map((request) => postback.read(request, ''))).toEqual(Array(3).fill('order-7'));
  });

  it.concurrent('gets no waiting retry, parked dispatch, resend or replay after a revocation', async () => {
    const { merchant, partner, path, convert, replay, settled } = await setUp(postback, { retrySchedule: [3600] });
    partner.answer(200, 500, 200);
    const delivered = await convert({ subjectId: 'u1' });
    await settled(delivered, DELIVERED);
    const waiting = await convert({ subjectId: 'u1' });
    await settled(waiting, { status: 'retry_wait' });
    await merchant.patch(path, { paused: true });
    const parked = await convert({ subjectId: 'u1' });
    await settled(parked, { status: 'pending', waitingOn: 'paused' });

    await merchant.put('/v1/subjects/u1/consent', { ad_user_data: 'denied' });
    await merchant.patch(path, { paused: false });
    await merchant.post(`${path}/retry-now`);
    await merchant.post(`/v1/webhooks/events/${delivered}`);
    await settled(delivered, DELIVERED, { ...REVOKED, trigger: 'resend' });
    await replay({ eventid: delivered });
    await settled(delivered, DELIVERED, REVOKED, { ...REVOKED, trigger: 'replay' });
    for (const id of [waiting, parked]) await settled(id, { ...REVOKED, consent: { revoked: ['ad_user_data'] } });
    expect(partner.requests).toHaveLength(2);
  });

  it.concurrent('is never sent what it would silently drop', async () => {
    const { partner, convert, settled } = await setUp(standInOf('ga4'), { events: ['*'], eligibility: null });
    const misnamed = {
      status: 'dead_letter',
      reason: 'invalid_payload',
      detail: expect.stringMatching(/^type /),
      attempts: 0,
    };
    await settled(await convert({ type: 'add-to-cart' }), misnamed);
    await settled(await convert({ occurredAt: new Date(Date.now() - 73 * 3_600_000) }), { reason: 'too_old' });
    await settled(await convert({ consent: undefined }), { reason: 'consent_missing' });
    await settled(await convert({ attribution: { channel: 'google', native: true } }), {
      reason: 'preserved_natively',
    });
    expect(partner.requests).toEqual([]);
  });
});
