import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import kafkajs from 'kafkajs';
import { startKafka } from '#local/kafka.js';
import { startPostgres } from '#local/postgres.js';
import { eventually, startMalote } from '../support/index.js';

/** Every role as a process of its own, on a Kafka and a Postgres that no other test shares. */
export async function startDeployment(brokers: number) {
  const dir = await mkdtemp(join(process.env.TEST_DIR!, 'faults-'));
  const [kafka, postgres] = await Promise.all([
    startKafka({ dir: join(dir, 'kafka'), brokers }),
    startPostgres({ dir: join(dir, 'postgres'), password: 'faults' }),
  ]);
  const env = { KAFKA_BROKERS: kafka.brokers, DATABASE_URL: postgres.url, MALOTE_READS_PER_SECOND: '100000' };
  const first = await startMalote({ env, roles: ['gateway'] });
  const roles = ['gateway', 'dispatcher', 'dispatcher', 'projector', 'scheduler'];
  const [second, one, two, projector, scheduler] = await Promise.all(
    roles.map((role) => first.startAnother({ roles: [role] })),
  );
  const processes = [first, second, one, two, projector, scheduler];
  const client = new kafkajs.Kafka({
    brokers: kafka.brokers.split(','),
    logLevel: kafkajs.logLevel.NOTHING,
    retry: { retries: 10 },
  });
  const named = (name: string) => `${first.env.MALOTE_TOPIC_PREFIX}.${name}`;

  async function using(connection, work) {
    await connection.connect();
    return work(connection).finally(() => connection.disconnect());
  }

  return {
    kafka,
    postgres,
    gateways: [first, second],
    dispatchers: [one, two],
    projector,
    scheduler,
    processes,
    allReady: () =>
      eventually(
        async () => {
          for (const { admin } of processes) expect((await admin.get('/readyz')).text).toContain('"ready"');
        },
        { timeoutMs: 90_000, intervalMs: 200 },
      ),
    write: (topic: string, value: Buffer | string, partition = 0) =>
      using(client.producer({ createPartitioner: kafkajs.Partitioners.DefaultPartitioner }), (producer) =>
        producer.send({ topic: named(topic), messages: [{ value, partition }] }),
      ),
    deleteGroups: (groups: string[]) => using(client.admin(), (admin) => admin.deleteGroups(groups.map(named))),
    async close() {
      await first.close();
      await Promise.all([kafka.kill(), postgres.stop()]);
    },
  };
}
