import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { finished } from 'node:stream/promises';
import { Ajv } from 'ajv';
import copyStreams from 'pg-copy-streams';
import { DAY_MS } from '#domain/time.js';
import { Config } from '#runtime/config.js';
import { READ_MODEL_TABLES } from '#store/read-model/schema.js';
import { writing } from '#store/read-model/transactions.js';
import { closeCore, openCore } from '../../src/core/core.js';
import { FACT_SCHEMAS } from '../../src/projector/fact-schemas.js';
import { rebuild } from '../../src/projector/rebuild.js';
import { eventually, startMalote, startReceiver } from '../support/index.js';
import { readModelRows } from '../support/read-model.js';
import { dispatchCount, dispatchLike, publishMany } from '../support/waiting.js';

let receiver;
beforeAll(async () => {
  receiver = await startReceiver();
  receiver.answer(({ path }) => ({ status: path.startsWith('/good') ? 200 : 500, body: 'about Ana' }));
});
afterAll(() => receiver.close());

describe('a read model with some of everything', () => {
  let malote, projector, core, shop;
  const rows = () => readModelRows((sql) => malote.query(sql));
  const settledRows = () =>
    eventually(async () => {
      const found = await rows();
      return found.rollup_changes.length === 0 && found;
    });

  beforeAll(async () => {
    malote = await startMalote({ roles: ['gateway', 'dispatcher', 'scheduler'] });
    projector = await malote.startAnother({ roles: ['projector'] });
    core = await openCore(new Config({ ...malote.env, MALOTE_LOG_LEVEL: 'error' }));
    shop = await malote.newMerchant();
    await shop.newEndpoint(`${receiver.url}/good`, { eligibility: { consent: ['ads'] } });
    await shop.newEndpoint(`${receiver.url}/bad`, { events: ['order.refunded'], retrySchedule: [0.05] });
    await shop.newEndpoint(`${receiver.url}/held`, { events: ['order.refunded'], paused: true });
    await publishMany(shop, 300, (n) => ({
      type: n < 3 ? 'order.refunded' : 'order.paid',
      tags: [`t${n % 3}`],
      consent: { ads: n % 10 ? 'granted' : 'denied' },
    }));
    await dispatchCount(shop, 'status=delivered,dead_letter,suppressed', 303);
  });
  afterAll(() => Promise.all([malote.close(), closeCore(core)]));

  describe('the dispatches topic', () => {
    const published = (type) => JSON.parse(readFileSync(`schemas/${type}.json`, 'utf8'));

    it('has its schemas published as the projector uses them', () => {
      for (const [type, schema] of Object.entries(FACT_SCHEMAS)) {
        expect(published(type)).toEqual(schema);
        expect(readFileSync('schemas/asyncapi.yaml', 'utf8')).toContain(`$ref: ./${type}.json`);
      }
    });

    it('holds real facts of each type to them, with no field left undescribed', async () => {
      const ajv = new Ajv({ allowUnionTypes: true });
      for (const type in FACT_SCHEMAS) ajv.addSchema({ ...published(type), additionalProperties: false }, type);
      const types = new Set();
      for await (const { records } of core.log.scan(await core.log.ranges(core.log.topics.dispatches))) {
        for (const fact of records.map(({ value }) => JSON.parse(value))) {
          expect(ajv.validate(fact.type, fact) || ajv.errors).toBe(true);
          types.add(fact.type);
        }
      }
      expect(types).toEqual(new Set(Object.keys(FACT_SCHEMAS)));
    });

    it('gives the example consumer the counts of the analytics route', async () => {
      const { byStatus } = (await shop.get('/v1/webhooks/dispatches/analytics')).json.totals;
      expect(byStatus).toEqual({ pending: 3, retry_wait: 0, delivered: 270, dead_letter: 3, suppressed: 30 });
      const example = spawn(process.execPath, ['examples/count-outcomes.js'], { env: malote.env });
      let output = '';
      example.stdout.on('data', (text) => (output += text));
      const lastLine = () => JSON.parse(output.trim().split('\n').at(-1));
      await eventually(() => expect(lastLine()).toEqual(byStatus)).finally(() => example.kill());
    });
  });

  it("hides an erased subject's data at once and purges it, also with the projector down", async () => {
    const branch = await shop.newMerchant();
    const stranger = await malote.newMerchant();
    const about = {
      subjectId: 'ana',
      consent: { ad_user_data: 'granted' },
      data: { name: 'Ana' },
      attribution: { channel: 'meta', clickId: 'c1' },
    };
    await branch.newEndpoint(`${receiver.url}/good?click={attribution.clickId}`, { kind: 'postback' });
    const [early, kept] = [await branch.publish(about), await stranger.publish(about)];
    const { id: dispatchId, history } = await dispatchLike(branch, early.id, { status: 'delivered' });
    expect(history).toMatchObject([{ responseBody: 'about Ana', url: expect.stringContaining('click=c1') }]);

    await projector.stop();
    const sent = receiver.requests.length;
    const late = await branch.publish(about);
    await receiver.received(sent + 1);
    expect((await shop.delete('/v1/subjects/ana')).status).toBe(200);
    const shown = (await branch.get(`/v1/webhooks/events/${early.id}`)).json;
    expect([shown.erased, 'data' in shown]).toEqual([true, false]);
    expect((await branch.get(`/v1/webhooks/dispatches/${dispatchId}`)).text).not.toMatch(/Ana|click=c1/);

    await projector.start();
    await dispatchLike(branch, late.id, { status: 'delivered' });
    await eventually(async () => {
      const { event_records, dispatches } = await rows();
      const about = (list) =>
        list.filter((row) => [early, late].some(({ id }) => row.replaceAll('-', '').includes(id.slice(4))));
      expect(about(event_records)).toEqual([]);
      expect(about(dispatches)).toEqual(Array(2).fill(expect.not.stringMatching(/sealed/)));
    });
    expect((await stranger.get(`/v1/webhooks/events/${kept.id}`)).json.data).toEqual(about.data);
  });

  it('sets a corrupt fact aside and goes on', async () => {
    const appender = core.log.appender();
    await appender.append(core.log.topics.dispatches, '{"type":"DispatchDelivered","version":1}');
    await eventually(async () => (await malote.query('SELECT FROM set_aside')).length === 1);
    await dispatchLike(shop, (await shop.publish()).id, { status: 'suppressed' });
    await eventually(async () =>
      expect((await projector.admin.get('/metrics')).text).toMatch(/^malote_projection_lag_seconds 0$/m),
    );
  });

  it.each([
    ['is whole', 'SELECT'],
    ['was emptied', `TRUNCATE ${READ_MODEL_TABLES.join()}`],
    ['was damaged', "UPDATE events SET type = 'wrong'; DELETE FROM rollups; DROP TABLE dispatches"],
  ])('is rebuilt row for row when it %s, and nothing is sent', async (_, damage) => {
    const [original, sent] = [await settledRows(), receiver.requests.length];
    await malote.query(damage);
    const reports = [];
    await rebuild(core, (progress) => reports.push(progress));
    expect(await rows()).toEqual(original);
    expect(reports.at(-1)).toMatchObject({ done: reports.at(-1).total, unreadable: 1 });
    expect(receiver.requests).toHaveLength(sent);
  });

  it('misses nothing that is published during a rebuild, and is read all along', async () => {
    const merchant = await malote.newMerchant();
    await merchant.newEndpoint(`${receiver.url}/good`);
    let [isDone, count] = [false, 0];
    const rebuilt = rebuild(core, () => undefined).finally(() => (isDone = true));
    for (; !isDone; count += 5) {
      await publishMany(merchant, 5);
      expect((await shop.get('/v1/webhooks/events?tag=t0&limit=1')).json.total).toBe(100);
    }
    await rebuilt;
    await dispatchCount(merchant, 'status=delivered', count);
    expect((await merchant.get('/v1/webhooks/dispatches/analytics')).json.totals.total).toBe(count);
  });

  it('goes on when another writer freezes in the middle of a COPY', async () => {
    let isCopying;
    const frozen = writing(core.database, (client) => {
      const copy = client.query(copyStreams.from('COPY erasure_progress FROM STDIN'));
      isCopying = true;
      return finished(copy);
    }).catch(() => 'ended');
    await eventually(() => isCopying === true);
    await dispatchLike(shop, (await shop.publish()).id, { status: 'suppressed' });
    expect(await frozen).toBe('ended');
  });
});

describe('a retention of a few seconds', () => {
  let malote;
  beforeAll(async () => (malote = await startMalote({ env: { MALOTE_RETENTION_DAYS: String(6000 / DAY_MS) } })));
  afterAll(() => malote.close());

  it('leaves nothing of an old event in any table, and a dispatch that was waiting is still sent', async () => {
    const shop = await malote.newMerchant();
    const slow = await startReceiver();
    slow.answer({ status: 503, headers: { 'retry-after': '10' } }, 200);
    await shop.newEndpoint(slow.url, { events: ['order.waiting'], retrySchedule: [1] });
    await shop.newEndpoint(`${receiver.url}/good`, { events: ['order.paid'] });
    await malote.query(`INSERT INTO set_aside VALUES ('events', 0, 0, 'unreadable', 'sealed', now())`);
    const [old, waiting] = [
      await shop.publish({ tags: ['eu'] }),
      await shop.publish({ type: 'order.waiting', data: 7 }),
    ];
    await dispatchLike(shop, old.id, { status: 'delivered' });

    const left = async () => [
      ...Object.values(await readModelRows((sql) => malote.query(sql))).flat(),
      ...(await malote.query('SELECT 1 FROM set_aside UNION ALL SELECT 1 FROM parked')),
    ];
    await eventually(async () => expect(await left()).toEqual([]), { intervalMs: 300 });
    const [, retried] = await slow.received(2).finally(() => slow.close());
    expect(JSON.parse(retried.text)).toMatchObject({ id: waiting.id, data: 7 });
    expect((await shop.get(`/v1/webhooks/events/${old.id}`)).status).toBe(404);

    const fresh = await shop.publish();
    await dispatchLike(shop, fresh.id, { status: 'delivered' });
    expect((await shop.get('/v1/webhooks/dispatches')).json.data).toMatchObject([{ eventId: fresh.id }]);
  });
});
