import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { bool, cleanEnv, makeValidator, port, str, url } from 'envalid';
import ipaddr from 'ipaddr.js';
import { DAY_MS } from '#domain/time.js';

/** Something that the operator must put right. It is printed without a stack. */
export class SetupError extends Error {}

export const ROLES = ['gateway', 'dispatcher', 'projector', 'scheduler'] as const;
export type Role = (typeof ROLES)[number];

export type Environment = Record<string, string | undefined>;

const MIB = 1024 * 1024;

function check<T>(parse: (text: string) => T, isValid: (value: T) => boolean, expected: string) {
  return makeValidator((text) => {
    const value = parse(text);
    if (!isValid(value)) throw new Error(`must be ${expected}`);
    return value;
  });
}

const splitList = (text: string): string[] => text.split(/[\s,]+/).filter(Boolean);
const positive = check(Number, (value) => value > 0 && Number.isFinite(value), 'a number above 0');
const count = check(Number, (value) => value > 0 && Number.isSafeInteger(value), 'a whole number above 0');
const addresses = check(splitList, (list) => list.every((item) => /^[^/]+:\d+$/.test(item)), 'a list of host:port');
const networks = check(splitList, (list) => list.every(ipaddr.isValidCIDR), 'a list of CIDRs, such as 10.0.0.0/8');
const adminKey = check(String, (text) => text.length >= 16, 'at least 16 characters: openssl rand -hex 24');
const prefix = check(String, (text) => /^[\w.-]{1,100}$/.test(text), 'letters, digits, dots, hyphens or underscores');
const masterKey = check(
  (text) => Buffer.from(text, 'base64'),
  (bytes) => bytes.length === 32,
  '32 bytes in base64: openssl rand -base64 32',
);
const fileText = makeValidator((path) => readFileSync(path, 'utf8'));
const oneOf = <T extends string>(...choices: T[]) =>
  check(
    (text) => text.toLowerCase() as T,
    (text) => choices.includes(text),
    `one of ${choices.join(', ')}`,
  );
const optional = { default: undefined };

const SPECS = {
  MALOTE_HOST: str({ default: '0.0.0.0' }),
  MALOTE_PORT: port({ default: 8080 }),
  MALOTE_PUBLIC_URL: url(optional),
  MALOTE_ADMIN_KEY: adminKey(),
  MALOTE_MASTER_KEY: masterKey(),
  MALOTE_PREVIOUS_MASTER_KEY: masterKey(optional),
  MALOTE_LOG_LEVEL: oneOf('debug', 'info', 'warn', 'error')({ default: 'info' }),
  MALOTE_TOPIC_PREFIX: prefix({ default: 'malote' }),
  MALOTE_PARTITIONS: count(optional),
  MALOTE_DISPATCHER_THREADS: count({ default: Math.min(8, Math.max(1, Math.floor(availableParallelism() / 2))) }),
  MALOTE_RETENTION_DAYS: positive({ default: 90 }),
  MALOTE_DISABLE_AFTER_DAYS: positive({ default: 5 }),
  MALOTE_INGEST_MERCHANT: str(optional),
  MALOTE_ALLOW_NETWORKS: networks({ default: [] }),
  MALOTE_OUTBOUND_PROXY: url(optional),
  MALOTE_MAX_PAYLOAD_BYTES: count({ default: MIB }),
  MALOTE_MAX_PAYLOAD_DEPTH: count({ default: 128 }),
  MALOTE_MAX_BATCH_BYTES: count({ default: 16 * MIB }),
  MALOTE_MAX_ENDPOINTS: count({ default: 1000 }),
  MALOTE_RESENDS_PER_MINUTE: count({ default: 600 }),
  MALOTE_READS_PER_SECOND: count({ default: 200 }),
  KAFKA_BROKERS: addresses(),
  KAFKA_SSL: bool({ default: false }),
  KAFKA_SSL_CA_FILE: fileText(optional),
  KAFKA_SSL_CERT_FILE: fileText(optional),
  KAFKA_SSL_KEY_FILE: fileText(optional),
  KAFKA_SASL_MECHANISM: oneOf('plain', 'scram-sha-256', 'scram-sha-512')(optional),
  KAFKA_SASL_USERNAME: str({ default: '' }),
  KAFKA_SASL_PASSWORD: str({ default: '' }),
  DATABASE_URL: str(),
};

function read(environment: Environment) {
  const given = Object.entries(environment).flatMap(([name, text]) => (text?.trim() ? [[name, text.trim()]] : []));
  return cleanEnv(Object.fromEntries(given), SPECS, {
    reporter({ errors }) {
      const problems = Object.entries(errors).map(([name, error]) =>
        environment[name]?.trim() ? `${name}: ${error.message}` : `${name} is not set`,
      );
      if (problems.length > 0) throw new SetupError(problems.join('\n'));
    },
  });
}

/** The operator's settings, from the environment. */
export class Config {
  readonly host;
  readonly port;
  readonly publicUrl;
  readonly adminKey;
  readonly masterKey;
  readonly previousMasterKey;
  readonly logLevel;
  readonly dispatcherThreads;
  readonly retentionMs;
  readonly disableAfterMs;
  readonly ingestMerchantId;
  readonly outbound;
  readonly limits;
  readonly kafka;
  readonly databaseUrl;

  constructor(environment: Environment) {
    const env = read(environment);
    const tls = { ca: env.KAFKA_SSL_CA_FILE, cert: env.KAFKA_SSL_CERT_FILE, key: env.KAFKA_SSL_KEY_FILE };
    const mechanism = env.KAFKA_SASL_MECHANISM;
    this.host = env.MALOTE_HOST;
    this.port = env.MALOTE_PORT;
    this.publicUrl = env.MALOTE_PUBLIC_URL?.replace(/\/+$/, '');
    this.adminKey = env.MALOTE_ADMIN_KEY;
    this.masterKey = env.MALOTE_MASTER_KEY;
    this.previousMasterKey = env.MALOTE_PREVIOUS_MASTER_KEY;
    this.logLevel = env.MALOTE_LOG_LEVEL;
    this.dispatcherThreads = env.MALOTE_DISPATCHER_THREADS;
    this.retentionMs = Math.round(env.MALOTE_RETENTION_DAYS * DAY_MS);
    this.disableAfterMs = Math.round(env.MALOTE_DISABLE_AFTER_DAYS * DAY_MS);
    this.ingestMerchantId = env.MALOTE_INGEST_MERCHANT;
    this.outbound = { allowNetworks: env.MALOTE_ALLOW_NETWORKS, proxyUrl: env.MALOTE_OUTBOUND_PROXY };
    this.limits = {
      payloadBytes: env.MALOTE_MAX_PAYLOAD_BYTES,
      payloadDepth: env.MALOTE_MAX_PAYLOAD_DEPTH,
      batchBytes: env.MALOTE_MAX_BATCH_BYTES,
      endpointsPerMerchant: env.MALOTE_MAX_ENDPOINTS,
      resendsPerMinute: env.MALOTE_RESENDS_PER_MINUTE,
      readsPerSecond: env.MALOTE_READS_PER_SECOND,
    };
    this.kafka = {
      brokers: env.KAFKA_BROKERS,
      topicPrefix: env.MALOTE_TOPIC_PREFIX,
      partitions: env.MALOTE_PARTITIONS,
      ssl: env.KAFKA_SSL || tls.ca || tls.cert ? tls : undefined,
      sasl: mechanism && { mechanism, username: env.KAFKA_SASL_USERNAME, password: env.KAFKA_SASL_PASSWORD },
    };
    this.databaseUrl = env.DATABASE_URL;
  }
}
