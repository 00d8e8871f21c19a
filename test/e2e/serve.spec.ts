import { randomBytes } from 'node:crypto';
import { Webhook } from 'standardwebhooks';
import { eventually, Malote, newEnvironment, runCli, startMalote, startReceiver } from '../support/index.js';

const newMasterKey = () => randomBytes(32).toString('base64');

describe('malote serve refuses to start', () => {
  it('without its four settings, naming each and showing no stack', async () => {
    const { code, stderr } = await runCli(['serve']);
    expect(code).toBe(1);
    expect(stderr.trim().split('\n').sort()).toEqual(
      ['DATABASE_URL', 'KAFKA_BROKERS', 'MALOTE_ADMIN_KEY', 'MALOTE_MASTER_KEY'].map((name) => `${name} is not set`),
    );
  });

  it('with a role that does not exist', async () => {
    const result = await runCli(['serve', '--role', 'Gateway, sender']);
    expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining('"sender" is none of them') });
  });
});

it('several processes that start at once on nothing make one working Malote, and each drains', async () => {
  const env = await newEnvironment();
  const roleSets = [['gateway'], ['dispatcher'], ['projector', 'scheduler']];
  const processes = await Promise.all(roleSets.map((roles) => Malote.on(env, roles)));
  const receiver = await startReceiver();
  try {
    const merchant = await processes[0].newMerchant();
    await merchant.newEndpoint(receiver.url);
    const { id } = await merchant.publish();
    await eventually(async () => (await merchant.get(`/v1/webhooks/events/${id}`)).json.status === 'delivered');
    expect(receiver.requests).toHaveLength(1);
    expect(await Promise.all(processes.map((malote) => malote.stop()))).toEqual([0, 0, 0]);
  } finally {
    await Promise.all([receiver.close(), ...processes.map((malote) => malote.close())]);
  }
});

it('a wrong master key is refused; a rotated one opens everything, and the old one no longer starts', async () => {
  const [malote, receiver] = await Promise.all([startMalote(), startReceiver()]);
  const [oldKey, newKey] = [malote.env.MALOTE_MASTER_KEY, newMasterKey()];
  const startWith = (key) =>
    runCli(['serve', '--role', 'scheduler'], { env: { ...malote.env, MALOTE_MASTER_KEY: key } });
  const refusal = { code: 1, stderr: expect.stringMatching(/^MALOTE_MASTER_KEY is not the key[^\n]*\n$/) };
  try {
    const merchant = await malote.newMerchant();
    const { secret } = await merchant.newEndpoint(receiver.url);
    const { id } = await merchant.publish({ data: { sealed: 'before' } });
    await receiver.received(1);
    await malote.stop();
    expect(await startWith(newKey)).toMatchObject(refusal);

    const rotating = await malote.startAnother({
      env: { MALOTE_MASTER_KEY: newKey, MALOTE_PREVIOUS_MASTER_KEY: oldKey },
      roles: ['scheduler'],
    });
    await rotating.stop();
    expect(await startWith(oldKey)).toMatchObject(refusal);

    await malote.start({ MALOTE_MASTER_KEY: newKey });
    expect((await merchant.post(`/v1/webhooks/events/${id}`)).status).toBe(200);
    const [, resent] = await receiver.received(2);
    expect(new Webhook(secret).verify(resent.text, resent.headers)).toMatchObject({ id, data: { sealed: 'before' } });
  } finally {
    await Promise.all([malote.close(), receiver.close()]);
  }
});
