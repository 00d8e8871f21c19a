import pg from 'pg';
import { DataFolder } from '#local/data-folder.js';
import { dataDirOf } from '#local/dev-credentials.js';
import { DevStack } from '#local/dev-stack.js';
import { FOR_KAFKA, FOR_POSTGRES, type Prerequisite } from '#local/prerequisites.js';
import { type KafkaSettings, Link } from '#log/link.js';
import { Config, type Environment, SetupError } from '#runtime/config.js';
import { causeOf, type Finding } from './finding.js';

const TIMEOUT_MS = 4000;

/** `malote dev` supplies these itself, so their absence is no fault. */
const STAND_INS = {
  KAFKA_BROKERS: 'none:0',
  DATABASE_URL: 'none',
  MALOTE_ADMIN_KEY: 'x'.repeat(16),
  MALOTE_MASTER_KEY: Buffer.alloc(32).toString('base64'),
};

const checkPrerequisite = (prerequisite: Prerequisite): Finding =>
  prerequisite.isMet()
    ? { check: 'prerequisite', detail: `no need to install ${prerequisite.name}` }
    : {
        check: 'prerequisite',
        detail: `${prerequisite.name} is missing`,
        fix: 'Run `malote dev`: it installs it, or prints the command that does.',
      };

async function checkKafka(settings: KafkaSettings, fix: string): Promise<Finding> {
  const link = new Link(settings, []);
  try {
    await link.use(TIMEOUT_MS, async (cluster) => {
      // The first broker gives the addresses of all, and those are often the ones that cannot be reached.
      const { brokers } = await cluster.metadata();
      await Promise.all(brokers.map(({ nodeId }) => cluster.findBroker({ nodeId: String(nodeId) })));
    });
    return { check: 'kafka', detail: `${settings.brokers.join()} answers` };
  } catch (error) {
    return { check: 'kafka', detail: `${settings.brokers.join()}: ${causeOf(error)}`, fix };
  } finally {
    link.reset();
  }
}

async function checkPostgres(connectionString: string, fix: string): Promise<Finding> {
  try {
    const client = new pg.Client({ connectionString, connectionTimeoutMillis: TIMEOUT_MS });
    await client.connect().finally(() => client.end());
    return { check: 'postgres', detail: `${client.host}:${client.port}/${client.database} answers` };
  } catch (error) {
    return { check: 'postgres', detail: causeOf(error), fix };
  }
}

function readSettings(environment: Environment): { config?: Config; findings: Finding[] } {
  const unset = Object.keys(STAND_INS).filter((name) => !environment[name]);
  try {
    const detail =
      unset.length > 0 ? `valid for \`malote dev\`; \`malote serve\` also needs ${unset.join(', ')}` : 'valid';
    return { config: new Config({ ...STAND_INS, ...environment }), findings: [{ check: 'settings', detail }] };
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    const fix = 'Correct it in the environment, or in the .env file of this folder.';
    return { findings: error.message.split('\n').map((detail) => ({ check: 'settings', detail, fix })) };
  }
}

/** Could this machine run Malote, and are its Kafka and Postgres there? */
export async function checkServer(given: Environment): Promise<Finding[]> {
  const environment = await DevStack.environmentBeside(new DataFolder(dataDirOf(given)), given);
  const [isOwnKafka, isOwnPostgres] = [given.KAFKA_BROKERS, given.DATABASE_URL].map((value) => !value?.trim());
  const prerequisites = [...(isOwnKafka ? FOR_KAFKA : []), ...(isOwnPostgres ? FOR_POSTGRES : [])];
  const { config, findings } = readSettings(environment);

  const startDev = 'Start `malote dev`, which runs it.';
  const kafkaFix = "Check KAFKA_BROKERS, the KAFKA_SSL and KAFKA_SASL settings, and the brokers' advertised.listeners.";
  const postgresFix = 'Check the host, user, password and database in DATABASE_URL, and that Postgres is running.';
  const reaching: Promise<Finding>[] = [];
  if (config && environment.KAFKA_BROKERS) reaching.push(checkKafka(config.kafka, isOwnKafka ? startDev : kafkaFix));
  if (config && environment.DATABASE_URL)
    reaching.push(checkPostgres(config.databaseUrl, isOwnPostgres ? startDev : postgresFix));
  const reached = await Promise.all(reaching);
  return [...prerequisites.map(checkPrerequisite), ...findings, ...reached];
}
