import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ROLES } from '#runtime/config.js';
import { cpuMsOf, threadsOf } from '../stack/proc.js';
import type { Stack } from '../stack/stack.js';

/** `node` is the rest of Malote's processes: the main thread, and the collector's and libuv's helpers. */
export const MALOTE_PARTS = [...ROLES, 'node'] as const;
export const CPU_PARTS = [...MALOTE_PARTS, 'kafka', 'postgres'] as const;
export type CpuUse = Record<(typeof CPU_PARTS)[number] | 'bench', number>;
export type DiskUse = Record<'kafka' | 'postgres', number>;

export const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

/** The growth of each figure, divided by `divisor`. */
export const growth = <Key extends string>(before: Record<Key, number>, after: Record<Key, number>, divisor: number) =>
  Object.fromEntries(
    (Object.keys(before) as Key[]).map((key) => [key, (after[key] - before[key]) / divisor]),
  ) as Record<Key, number>;

/** Milliseconds since each part started. */
export function cpuUse({ serves, servers }: Stack): CpuUse {
  const threads = serves.flatMap(({ pid }) => threadsOf(pid));
  const ofRoles = ROLES.map((role) => sum(threads.filter(({ name }) => name.startsWith(role)).map((t) => t.cpuMs)));
  const { user, system } = process.cpuUsage();
  return {
    ...Object.fromEntries(ROLES.map((role, n) => [role, ofRoles[n]])),
    node: sum(serves.map(({ pid }) => cpuMsOf(pid))) - sum(ofRoles),
    kafka: cpuMsOf(servers.kafka.nodes[0]!.pid!),
    postgres: cpuMsOf(servers.postgres.pid!),
    bench: (user + system) / 1000,
  } as CpuUse;
}

/** Bytes that stay for the retention period. Kafka's other topics are trimmed as their records are handled. */
export async function diskUse(stack: Stack): Promise<DiskUse> {
  const dataDir = join(stack.servers.dir, 'kafka/broker-0/data');
  const isHistory = new RegExp(`^${stack.name}\\.(events|dispatches)-\\d+$`);
  const segments = readdirSync(dataDir)
    .filter((partition) => isHistory.test(partition))
    .flatMap((partition) => readdirSync(join(dataDir, partition)).map((file) => join(dataDir, partition, file)))
    .filter((file) => file.endsWith('.log'));
  const [database] = await stack.query<{ bytes: number }>('SELECT pg_database_size(current_database())::float8 bytes');
  return { kafka: sum(segments.map((file) => statSync(file).size)), postgres: database!.bytes };
}
