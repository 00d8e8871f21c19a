import kafkajs from 'kafkajs';
import { eventually, runCli, startMalote, startReceiver } from '../support/index.js';

let malote, receiver;

beforeAll(async () => ([malote, receiver] = await Promise.all([startMalote(), startReceiver()])));
afterAll(() => Promise.all([malote.close(), receiver.close()]));

const run = (...args) => runCli(args, { env: malote.env });

it('rebuild brings back what the read model lost, shows its progress and sends nothing', async () => {
  const merchant = await malote.newMerchant();
  await merchant.newEndpoint(receiver.url);
  const { id } = await merchant.publish();
  const status = async () => (await merchant.get(`/v1/webhooks/events/${id}`)).json.status;
  await eventually(async () => (await status()) === 'delivered');
  await malote.query('TRUNCATE events');

  expect(await run('rebuild')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('Read 4 of 4 records (100%)'),
    stdout: 'Rebuilt the read model from 4 records.\n',
  });
  expect(await status()).toBe('delivered');
  expect(receiver.requests).toHaveLength(1);
});

it('an unreadable record is listed with its cause, and goes back to its own partition', async () => {
  const topic = `${malote.env.MALOTE_TOPIC_PREFIX}.commands`;
  const kafka = new kafkajs.Kafka({ brokers: [malote.env.KAFKA_BROKERS], logLevel: kafkajs.logLevel.NOTHING });
  const producer = kafka.producer();
  await producer.connect();
  await producer.send({ topic, messages: [{ partition: 1, value: 'garbage' }] }).finally(() => producer.disconnect());
  const listed = () =>
    eventually(async () => JSON.parse((await run('set-aside', 'list', '--json')).stdout), { timeoutMs: 60_000 });
  expect(await listed()).toMatchObject({ place: `${topic}/1@0`, cause: 'not a Malote record' });

  expect(await run('set-aside', 'send-back')).toMatchObject({ code: 1, stderr: expect.stringContaining('--all') });
  expect(await run('set-aside', 'send-back', `${topic}/1@7`)).toMatchObject({
    code: 1,
    stderr: `No record is set aside at ${topic}/1@7.\n`,
  });
  expect((await run('set-aside', 'send-back', `${topic}/1@0`)).code).toBe(0);
  expect(await listed()).toMatchObject({ place: `${topic}/1@1` });
});
