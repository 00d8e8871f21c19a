import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { newAuthority } from '#local/certificates.js';
import { startKafka } from '#local/kafka.js';
import { freePort } from '#local/ports.js';
import { startPostgres } from '#local/postgres.js';
import { eventually, newEnvironment, query, runCli, startMalote, startReceiver } from '../support/index.js';

const dir = mkdtempSync(join(process.env.TEST_DIR, 'tls-'));
const { ca, server, client } = newAuthority();

function saved(name, pem) {
  writeFileSync(join(dir, name), pem);
  return join(dir, name);
}

const [ownCa, otherCa] = [saved('ca.pem', ca), saved('other-ca.pem', newAuthority().ca)];
let kafka, postgres, secure;

const databaseUrlTrusting = (caFile) => `${postgres.url}?sslmode=verify-full&sslrootcert=${caFile}`;

beforeAll(async () => {
  const loginModule = (name) => `org.apache.kafka.common.security.${name}LoginModule required`;
  [kafka, postgres] = await Promise.all([
    startKafka({
      dir: join(dir, 'kafka'),
      protocol: 'SASL_SSL',
      formatArguments: [256, 512].flatMap((bits) => ['--add-scram', `SCRAM-SHA-${bits}=[name=malote,password=right]`]),
      properties: {
        'ssl.keystore.type': 'PEM',
        'ssl.keystore.location': saved('keystore.pem', server.key + server.cert),
        'ssl.truststore.type': 'PEM',
        'ssl.truststore.location': ownCa,
        'listener.name.client.ssl.client.auth': 'required',
        'listener.name.client.sasl.enabled.mechanisms': 'PLAIN,SCRAM-SHA-256,SCRAM-SHA-512',
        'listener.name.client.plain.sasl.jaas.config': `${loginModule('plain.Plain')} user_malote="right";`,
        'listener.name.client.scram-sha-256.sasl.jaas.config': `${loginModule('scram.Scram')};`,
        'listener.name.client.scram-sha-512.sasl.jaas.config': `${loginModule('scram.Scram')};`,
      },
    }),
    startPostgres({
      dir: join(dir, 'postgres'),
      password: 'right',
      settings: { ssl: 'on' },
      files: {
        'server.key': server.key,
        'server.crt': server.cert,
        'pg_hba.conf': 'hostssl all all 127.0.0.1/32 scram-sha-256\n',
      },
    }),
  ]);
  secure = {
    KAFKA_BROKERS: kafka.brokers,
    KAFKA_SSL_CA_FILE: ownCa,
    KAFKA_SSL_CERT_FILE: saved('client.pem', client.cert),
    KAFKA_SSL_KEY_FILE: saved('client.key', client.key),
    KAFKA_SASL_MECHANISM: 'SCRAM-SHA-512',
    KAFKA_SASL_USERNAME: 'malote',
    KAFKA_SASL_PASSWORD: 'right',
  };
});

afterAll(() => Promise.all([kafka.kill(), postgres.stop()]));

it('delivers through a Kafka that demands TLS, a certificate and SASL, and a Postgres that demands TLS', async () => {
  await expect(query(postgres.url, 'SELECT 1')).rejects.toThrow(/no encryption/);
  const env = { ...secure, DATABASE_URL: databaseUrlTrusting(ownCa) };
  const [malote, receiver] = await Promise.all([startMalote({ env }), startReceiver()]);
  try {
    const merchant = await malote.newMerchant();
    await merchant.newEndpoint(receiver.url);
    const { id } = await merchant.publish();
    await eventually(async () => (await merchant.get(`/v1/webhooks/events/${id}`)).json.status === 'delivered');
    expect(receiver.requests).toHaveLength(1);
  } finally {
    await Promise.all([malote.close(), receiver.close()]);
  }
});

it.each(['plain', 'scram-sha-256'])('logs in to Kafka with %s', async (mechanism) => {
  const malote = await startMalote({ env: { ...secure, KAFKA_SASL_MECHANISM: mechanism }, roles: ['scheduler'] });
  expect(await malote.stop()).toBe(0);
});

// Side by side, since each goes on trying for a while before it gives up.
it('refuses to start, naming the cause, with a wrong password or a server that it does not trust', async () => {
  const cases = [
    [{ KAFKA_SASL_PASSWORD: 'not-the-password' }, /KAFKA_BROKERS.*authentication failed/i],
    [{ KAFKA_SSL_CA_FILE: otherCa }, /KAFKA_BROKERS.*certificate/],
    [{ DATABASE_URL: databaseUrlTrusting(otherCa) }, /DATABASE_URL.*certificate/],
  ];
  await Promise.all(
    cases.map(async ([change, cause]) => {
      const env = await newEnvironment({ ...secure, ...change, MALOTE_PORT: String(await freePort()) });
      const { code, stdout, stderr } = await runCli(['serve', '--role', 'scheduler'], { env });
      expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringMatching(cause) });
      expect(stdout + stderr).not.toContain('not-the-password');
    }),
  );
});
