import { Config, type Environment } from '#runtime/config.js';
import type { DataFolder } from './data-folder.js';
import { startKafka } from './kafka.js';
import type { LocalServer } from './local-server.js';
import { LOOPBACK } from './ports.js';
import { startPostgres } from './postgres.js';
import { FOR_KAFKA, FOR_POSTGRES, provide } from './prerequisites.js';

const SUPPLIED_FILE = 'supplied-settings.json';
const LOOPBACK_NETWORKS = '127.0.0.0/8,::1/128';

const nonBlank = (environment: Environment): Environment =>
  Object.fromEntries(Object.entries(environment).filter(([, value]) => value?.trim()));

/** What `malote dev` runs on: the user's settings, and its own keys and servers wherever those are silent. */
export class DevStack {
  readonly servers: LocalServer[] = [];
  /** The keys and addresses that the user did not give. */
  readonly supplied: Environment = {};
  private readonly given;

  constructor(
    private readonly folder: DataFolder,
    environment: Environment,
  ) {
    this.given = nonBlank(environment);
  }

  /** For commands run beside `malote dev`: its keys and servers, unless the user names others. Never a mixture. */
  static async environmentBeside(folder: DataFolder, environment: Environment): Promise<Environment> {
    const supplied = JSON.parse((await folder.read(SUPPLIED_FILE)) ?? '{}') as Environment;
    const given = nonBlank(environment);
    return Object.keys(supplied).some((name) => name in given) ? given : { ...supplied, ...given };
  }

  get environment(): Environment {
    const networks = `${LOOPBACK_NETWORKS},${this.given.MALOTE_ALLOW_NETWORKS ?? ''}`;
    return { MALOTE_HOST: LOOPBACK, ...this.supplied, ...this.given, MALOTE_ALLOW_NETWORKS: networks };
  }

  /** Reads or makes the keys, and checks the settings before anything slow begins. */
  async configure(): Promise<Pick<Config, 'host' | 'port'>> {
    if (!this.given.MALOTE_ADMIN_KEY) this.supplied.MALOTE_ADMIN_KEY = await this.folder.secret('admin-key', 'hex');
    if (!this.given.MALOTE_MASTER_KEY)
      this.supplied.MALOTE_MASTER_KEY = await this.folder.secret('master-key', 'base64');
    return new Config({ KAFKA_BROKERS: 'pending:0', DATABASE_URL: 'pending', ...this.environment });
  }

  async startServers(): Promise<void> {
    const { KAFKA_BROKERS: brokers, DATABASE_URL: databaseUrl } = this.given;
    await provide([...(brokers ? [] : FOR_KAFKA), ...(databaseUrl ? [] : FOR_POSTGRES)]);
    await Promise.all([brokers ?? this.startKafka(), databaseUrl ?? this.startPostgres()]);
    await this.folder.write(SUPPLIED_FILE, JSON.stringify(this.supplied, null, 2));
  }

  async stopServers(): Promise<void> {
    await Promise.all(this.servers.map((server) => server.stop()));
  }

  private async startKafka(): Promise<void> {
    console.error('Starting Kafka…');
    const kafka = await startKafka({ dir: this.folder.pathOf('kafka') });
    this.servers.push(...kafka.nodes);
    this.supplied.KAFKA_BROKERS = kafka.brokers;
  }

  private async startPostgres(): Promise<void> {
    console.error('Starting Postgres…');
    const password = await this.folder.secret('postgres-password', 'hex');
    const postgres = await startPostgres({ dir: this.folder.pathOf('postgres'), password });
    this.servers.push(postgres);
    this.supplied.DATABASE_URL = postgres.url;
  }
}
