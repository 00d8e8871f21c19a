import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { SetupError } from '#runtime/config.js';
import { fetchKafkaJars, hasKafkaJars } from './kafka-jars.js';
import { findPostgres } from './postgres-programs.js';

const INSTALLERS = {
  // `satisfy` takes alternatives, and releases differ in the Java that they carry.
  'apt-get': (packages: string[]) =>
    `apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get satisfy -y --no-install-recommends "${packages.join(', ')}"`,
  dnf: (packages: string[]) => `dnf install -y ${packages.join(' ')}`,
  apk: (packages: string[]) => `apk add ${packages.join(' ')}`,
  brew: (packages: string[]) => `brew install ${packages.join(' ')}`,
};
type Manager = keyof typeof INSTALLERS;

export interface Prerequisite {
  name: string;
  isMet(): boolean;
  /** For the managers whose package is not simply `name`. */
  packages?: Partial<Record<Manager, string>>;
}

export const findOnPath = (program: string): string | undefined =>
  process.env.PATH?.split(delimiter)
    .map((dir) => join(dir, program))
    .find((path) => existsSync(path));

const isOnPath = (program: string): boolean => findOnPath(program) !== undefined;

export const program = (name: string): Prerequisite => ({ name, isMet: () => isOnPath(name) });

const JAVA: Prerequisite = {
  name: 'Java 17 or later',
  isMet: () => Number(/version "(\d+)/.exec(String(spawnSync('java', ['-version']).stderr))?.[1]) >= 17,
  packages: {
    'apt-get': 'openjdk-21-jre-headless | openjdk-17-jre-headless | default-jre-headless',
    dnf: 'java-21-openjdk-headless',
    apk: 'openjdk21-jre-headless',
    brew: 'temurin',
  },
};

export const FOR_KAFKA: Prerequisite[] = [JAVA, { name: 'maven', isMet: () => hasKafkaJars() || isOnPath('mvn') }];

export const FOR_POSTGRES: Prerequisite[] = [
  {
    name: 'the Postgres server',
    isMet: () => findPostgres() !== undefined,
    packages: { 'apt-get': 'postgresql', dnf: 'postgresql-server', apk: 'postgresql', brew: 'postgresql@17' },
  },
];

async function userAgrees(question: string): Promise<boolean> {
  if (!process.stdin.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(`${question} [Y/n] `).catch(() => 'no');
  terminal.close();
  return /^(y|yes|)$/i.test(answer.trim());
}

async function installMissing(prerequisites: Prerequisite[]): Promise<void> {
  const missing = prerequisites.filter((prerequisite) => !prerequisite.isMet());
  if (missing.length === 0) return;
  const need = `Malote needs ${new Intl.ListFormat('en').format(missing.map(({ name }) => name))}.`;
  const manager = (Object.keys(INSTALLERS) as Manager[]).find(isOnPath);
  if (!manager) throw new SetupError(`${need} Install what is missing, and try again.`);

  const isRoot = process.getuid?.() === 0;
  const install = INSTALLERS[manager](missing.map(({ name, packages }) => packages?.[manager] ?? name));
  const command = isRoot || manager === 'brew' ? install : `sudo sh -c '${install}'`;
  const isCi = !/^(|0|false)$/i.test(process.env.CI ?? '');
  if (isRoot || isCi || (await userAgrees(`${need} Run this now?\n\n  ${command}\n\n`))) {
    console.error(`${need} Installing…`);
    spawnSync('/bin/sh', ['-c', command], { stdio: ['inherit', 2, 2] });
    if (missing.every((prerequisite) => prerequisite.isMet())) return;
  }
  throw new SetupError(`${need} Run this, see that it is on the PATH, and try again:\n\n  ${command}\n`);
}

/** Installs what is missing with the system's package manager, asking first unless root or in CI. */
export async function provide(prerequisites: Prerequisite[]): Promise<void> {
  await installMissing(prerequisites);
  if (!prerequisites.includes(JAVA) || hasKafkaJars()) return;
  console.error("Fetching Kafka's jars with Maven, this once (about 45 MB)…");
  await fetchKafkaJars();
}
