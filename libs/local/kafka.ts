import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { fetchKafkaJars, KAFKA_CLASS_PATH } from './kafka-jars.js';
import { LocalServer, startAll } from './local-server.js';
import { freePort, LOOPBACK } from './ports.js';
import { run } from './processes.js';

type Properties = Record<string, string | number | boolean>;

export interface KafkaOptions {
  dir: string;
  /** 1 by default. Each is a controller too. */
  brokers?: number;
  /** What clients speak at `brokers`. Give its key stores and users in `properties`. */
  protocol?: 'PLAINTEXT' | 'SSL' | 'SASL_PLAINTEXT' | 'SASL_SSL';
  /** Added to each broker's own, which they override. The clients' listener is named CLIENT. */
  properties?: Properties;
  /** For `kafka-storage format`, such as `--add-scram`. */
  formatArguments?: string[];
}

interface Ports {
  CLIENT: number;
  INTERNAL: number;
  CONTROLLER: number;
}

const CLUSTER_ID = 'bWFsb3RlLWxvY2FsLWthZg';

// As fast here as G1 with full compilation, in well under half the memory.
const JAVA_ARGUMENTS = [
  '-Xmx512m',
  '-XX:+UseSerialGC',
  '-XX:TieredStopAtLevel=1',
  '-XX:CompileThresholdScaling=0.25',
  '-XX:-UsePerfData',
  `-Dlog4j2.configurationFile=${new URL('kafka-log4j2.properties', import.meta.url).href}`,
  '-cp',
  KAFKA_CLASS_PATH,
];

function propertiesOf(id: number, cluster: Ports[], { protocol = 'PLAINTEXT', properties }: KafkaOptions): Properties {
  return {
    'process.roles': 'broker,controller',
    'node.id': id,
    'log.dirs': 'data',
    listeners: Object.entries(cluster[id]!)
      .map(([name, port]) => `${name}://${LOOPBACK}:${port}`)
      .join(),
    'listener.security.protocol.map': `CLIENT:${protocol},INTERNAL:PLAINTEXT,CONTROLLER:PLAINTEXT`,
    'inter.broker.listener.name': 'INTERNAL',
    'controller.listener.names': 'CONTROLLER',
    'controller.quorum.voters': cluster.map((ports, voter) => `${voter}@${LOOPBACK}:${ports.CONTROLLER}`).join(),
    'offsets.topic.replication.factor': Math.min(3, cluster.length),
    'offsets.topic.num.partitions': 1,
    'group.initial.rebalance.delay.ms': 0,
    'group.min.session.timeout.ms': 1000,
    'auto.create.topics.enable': false,
    'log.cleaner.dedupe.buffer.size': 8 * 1024 * 1024,
    // After a kill, a broker waits this long for its old registration to lapse.
    'broker.session.timeout.ms': 3000,
    'broker.heartbeat.interval.ms': 400,
    ...properties,
  };
}

async function prepareNode(id: number, cluster: Ports[], options: KafkaOptions): Promise<LocalServer> {
  const cwd = resolve(options.dir, `broker-${id}`);
  const lines = Object.entries(propertiesOf(id, cluster, options)).map(([name, value]) => `${name}=${value}\n`);
  await mkdir(cwd, { recursive: true, mode: 0o700 });
  await writeFile(join(cwd, 'server.properties'), lines.join(''));
  if (!existsSync(join(cwd, 'data/meta.properties'))) {
    const format = ['format', '-t', CLUSTER_ID, '-c', 'server.properties', ...(options.formatArguments ?? [])];
    await run("format Kafka's folder", 'java', [...JAVA_ARGUMENTS, 'kafka.tools.StorageTool', ...format], { cwd });
  }
  return new LocalServer({
    name: 'Kafka',
    dir: cwd,
    port: cluster[id]!.CLIENT,
    stopSignal: 'SIGTERM',
    orphanSignal: cluster.length === 1 ? 'SIGTERM' : 'SIGKILL',
    spawn: (log) =>
      spawn('java', [...JAVA_ARGUMENTS, 'kafka.Kafka', 'server.properties'], {
        cwd,
        detached: true,
        stdio: ['ignore', log, log],
      }),
    isReady: (log) => log.includes('Kafka Server started'),
  });
}

/** Apache Kafka on loopback. `start`, `stop` and `kill` act on every broker; `nodes` has each alone. */
export class LocalKafka {
  /** For KAFKA_BROKERS. */
  readonly brokers;

  constructor(readonly nodes: LocalServer[]) {
    this.brokers = nodes.map(({ port }) => `${LOOPBACK}:${port}`).join();
  }

  start(): Promise<void> {
    return startAll(this.nodes);
  }

  async stop(): Promise<void> {
    // The last brokers of a cluster would wait minutes for a controller quorum to let them go.
    await (this.nodes.length === 1 ? this.nodes[0]!.stop() : this.kill());
  }

  async kill(): Promise<void> {
    await Promise.all(this.nodes.map((node) => node.kill()));
  }
}

export async function startKafka(options: KafkaOptions): Promise<LocalKafka> {
  await fetchKafkaJars();
  const choosePorts = async () => ({
    CLIENT: await freePort(),
    INTERNAL: await freePort(),
    CONTROLLER: await freePort(),
  });
  const cluster = await Promise.all(Array.from({ length: options.brokers ?? 1 }, choosePorts));
  const kafka = new LocalKafka(await Promise.all(cluster.map((_, id) => prepareNode(id, cluster, options))));
  await kafka.start();
  return kafka;
}
