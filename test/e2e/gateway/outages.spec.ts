import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type LocalKafka, startKafka } from '#local/kafka.js';
import { eventually, Malote, type Merchant, newEnvironment } from '../../support/index.js';
import { expectRefusal } from './refusals.js';
import { storedEvents } from './topics.js';

const EVENTS = '/v1/webhooks/events';
const event = { type: 'order.paid', data: 1 };

/** Stands between Malote and the run's Postgres, which other tests go on using. */
async function startRelay(target: URL) {
  const sockets = new Set<Socket>();
  let state: 'open' | 'cut' | 'silent' = 'open';
  const server = createServer((near) => {
    if (state === 'cut') return near.destroy();
    const far = connect(Number(target.port), target.hostname);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(
        from
          .on('data', (bytes) => to.write(bytes))
          .on('error', () => to.destroy())
          .on('close', () => to.destroy()),
      );
      if (state === 'silent') from.pause();
    }
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return {
    url: Object.assign(new URL(target), { port: (server.address() as AddressInfo).port }).href,
    become(next: typeof state) {
      state = next;
      for (const socket of sockets) socket[({ open: 'resume', cut: 'destroy', silent: 'pause' } as const)[next]]();
    },
  };
}

let dir: string;
let kafka: LocalKafka;
let postgres: Awaited<ReturnType<typeof startRelay>>;
let malote: Malote;
let shop: Merchant;

beforeAll(async () => {
  dir = await mkdtemp(join(tmpdir(), 'malote-outages-'));
  kafka = await startKafka({ dir });
  const env = await newEnvironment({ KAFKA_BROKERS: kafka.brokers });
  postgres = await startRelay(new URL(env.DATABASE_URL!));
  malote = await Malote.on({ ...env, DATABASE_URL: postgres.url }, ['gateway']);
});
beforeEach(async () => void (shop = await eventually(() => malote.newMerchant())));
afterAll(async () => {
  await malote.close();
  await kafka.kill();
  await rm(dir, { recursive: true });
});

it.each(['cut', 'silent'] as const)('with Postgres %s, only keyless publishing goes on', async (state) => {
  const keyed = () => shop.post(EVENTS, event, { 'idempotency-key': 'k' });
  postgres.become(state);
  const answers = await Promise.all([
    keyed(),
    shop.get('/v1/webhooks/endpoints'),
    shop.get(EVENTS),
    shop.post('/v1/keys'),
  ]);
  for (const answer of answers) expectRefusal(answer, 'unavailable');
  await shop.publish();
  expect(await storedEvents(malote, shop)).toHaveLength(1);

  postgres.become('open');
  const { json } = await eventually(async () => {
    const answer = await keyed();
    return answer.status === 202 && answer;
  });
  expect((await storedEvents(malote, shop)).filter(({ id }) => id === json.id)).toHaveLength(1);
});

it('with Kafka away, nothing is answered 202, and a retry with the key stores the event', async () => {
  await kafka.stop();
  const keyed = () => shop.post(EVENTS, event, { 'idempotency-key': 'k' });
  for (const answer of await Promise.all([shop.post(EVENTS, event), keyed(), keyed()]))
    expectRefusal(answer, 'unavailable');
  await eventually(async () => expectRefusal(await shop.get('/readyz'), 'unavailable'));

  await kafka.start();
  const { id } = await eventually(() => shop.publish(event, { 'idempotency-key': 'k' }));
  expect((await storedEvents(malote, shop)).map((header) => header.id)).toEqual([id]);
  await eventually(async () => (await shop.get('/readyz')).status === 200);
});

it('on SIGTERM, every event that was answered 202 is stored, and busy connections do not hold it up', async () => {
  const accepted: string[] = [];
  const publishers = Array.from({ length: 8 }, async (_, n) => {
    for (let count = 0; ; count++) {
      const answer = await shop
        .post(EVENTS, event, n % 2 ? { 'idempotency-key': `${n}-${count}` } : {})
        .catch(() => undefined);
      if (!answer) return;
      expect(answer.status).toBe(202);
      accepted.push(answer.json.id);
    }
  });
  await eventually(() => accepted.length > 50);
  expect(await malote.stop()).toBe(0);
  await Promise.all(publishers);
  expect((await storedEvents(malote, shop)).map(({ id }) => id).sort()).toEqual(accepted.sort());
  expect(malote.logs).not.toContain('did not drain');
  expect(await malote.query('SELECT name FROM idempotency_claims WHERE lease_until_ms IS NOT NULL')).toEqual([]);
});
