import kafkajs from 'kafkajs';
import {
  eventually,
  type Malote,
  type Merchant,
  type Receiver,
  startMalote,
  startReceiver,
} from '../../support/index.js';
import { readJsonTopic, storedEvents, writeTopic } from './topics.js';

let malote: Malote;
let platform: Merchant;
let seller: Merchant;
let receiver: Receiver;
let ingester: Malote;

beforeAll(async () => {
  malote = await startMalote();
  platform = await malote.newMerchant();
  ingester = await malote.startAnother({ roles: ['gateway'], env: { MALOTE_INGEST_MERCHANT: platform.merchantId } });
});
beforeEach(async () => {
  [seller, receiver] = await Promise.all([platform.newMerchant(), startReceiver()]);
  await seller.newEndpoint(receiver.url, { ordered: true });
});
afterEach(() => receiver.close());
afterAll(() => malote.close());

const record = (fields = {}) =>
  JSON.stringify({ merchantId: seller.merchantId, type: 'order.paid', resourceId: 'r', data: {}, ...fields });
const dataReceived = async (count: number) => (await receiver.received(count)).map(({ text }) => JSON.parse(text).data);

describe('malote.ingest', () => {
  it("takes every codec, and kcat's counts of the facts agree with the analytics", async () => {
    await seller.newEndpoint(`${receiver.url}/off`, { enabled: false });
    const sent = [];
    for (const codec of ['gzip', 'snappy', 'lz4', 'zstd']) {
      const payloads = Array.from({ length: 25 }, (_, n) => `${codec} ${n} ${'compressible '.repeat(20)}`);
      await writeTopic(
        malote,
        'ingest',
        payloads.map((data) => record({ data })),
        codec,
      );
      sent.push(...payloads);
    }
    expect(await dataReceived(100)).toEqual(sent);

    await eventually(async () => {
      const facts = (await readJsonTopic(malote, 'dispatches')).filter(
        ({ merchantId }) => merchantId === seller.merchantId,
      );
      const count = (type: string) =>
        new Set(facts.filter((fact) => fact.type === type).map(({ factId }) => factId)).size;
      const counted = { delivered: count('DispatchDelivered'), suppressed: count('DispatchSuppressed') };
      expect(counted).toEqual({ delivered: 100, suppressed: 100 });
      expect((await seller.get('/v1/webhooks/dispatches/analytics')).json.totals.byStatus).toMatchObject(counted);
    });
  });

  it('keeps tags as they were typed, and has them found in any letter case', async () => {
    await writeTopic(malote, 'ingest', [record({ tags: ['Black-Friday', 'BLACK-FRIDAY'] })]);
    await eventually(async () => {
      const { data } = (await seller.get('/v1/webhooks/events?tag=black-FRIDAY')).json;
      expect(data).toMatchObject([{ tags: ['Black-Friday', 'BLACK-FRIDAY'] }]);
    });
  });

  it('reports each bad record without its payload, and goes on with the rest', async () => {
    const stranger = await malote.newMerchant();
    const data = 'marked-payload';
    await writeTopic(malote, 'ingest', [
      record({ data: 1, idempotencyKey: 'k' }),
      `not JSON, ${data}`,
      record({ data, type: undefined }),
      record({ data, merchantId: stranger.merchantId }),
      record({ data, idempotencyKey: 'k' }),
      record({ data: 1, idempotencyKey: 'k' }),
      `\ufeff${record({ data: 2 })}\r`,
    ]);
    expect(await dataReceived(2)).toEqual([1, 2]);

    const reports = await eventually(async () => {
      const all = await readJsonTopic(malote, 'ingest.rejected');
      return all.length >= 4 && all;
    });
    expect(
      reports.map(({ offset, error }) => [offset - reports[0].offset, error.code, Object.keys(error.params[0])[0]]),
    ).toEqual([
      [0, 'invalidParameters', 'body'],
      [1, 'invalidParameters', 'type'],
      [2, 'invalidParameters', 'merchantId'],
      [3, 'idempotencyConflict', 'idempotencyKey'],
    ]);
    expect(reports[0]).toMatchObject({ topic: `${malote.env.MALOTE_TOPIC_PREFIX}.ingest`, partition: 0 });
    expect(JSON.stringify(reports)).not.toContain(data);
    expect(await storedEvents(malote, stranger)).toEqual([]);
  });

  it('makes one event of a record that is read twice', async () => {
    await writeTopic(malote, 'ingest', [record({ data: 1 })]);
    await receiver.received(1);
    await ingester.stop();
    // The last record is marked unfinished, as after a crash between its append and the checkpoint.
    const group = `${malote.env.MALOTE_TOPIC_PREFIX}.ingest`;
    await malote.query('UPDATE leases SET next_offset = next_offset - 1 WHERE group_id = $1 AND partition = 0', [
      group,
    ]);
    const admin = new kafkajs.Kafka({
      brokers: [malote.env.KAFKA_BROKERS!],
      logLevel: kafkajs.logLevel.NOTHING,
    }).admin();
    await admin.connect();
    await eventually(() => admin.deleteGroups([group])).finally(() => admin.disconnect());
    await ingester.start();
    await writeTopic(malote, 'ingest', [record({ data: 2 })]);

    expect(await dataReceived(2)).toEqual([1, 2]);
    const [first, again, second] = (await storedEvents(malote, seller)).map(({ id }) => id);
    expect([again, second === first]).toEqual([first, false]);
  });
});
