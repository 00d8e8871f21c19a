import { groupBy } from '#domain/group-by.js';
import { removeScratchServers, type ScratchServers, startScratchServers } from '#local/scratch.js';
import { Bench, type Case } from './bench.js';
import { GROUPS } from './cases/index.js';
import { type Options, program } from './options.js';
import { Report } from './report.js';
import { Stack } from './stack/stack.js';

const options = program.parse().opts<Options>();
const report = new Report(Boolean(options.json));
const interruption = new AbortController();
const allCases = [...new Set(Object.values(GROUPS).flat())];

function casesNamed(name: string): Case[] {
  const cases = name === 'all' ? allCases : (GROUPS[name] ?? allCases.filter((one) => one.name === name));
  return cases.length > 0 ? cases : program.error(`No case or group is named "${name}". See --list.`);
}

function list(): void {
  for (const [group, cases] of Object.entries(GROUPS)) {
    console.log(group);
    for (const { name, about } of cases) console.log(`  ${name.padEnd(18)}${about}`);
  }
}

function fail({ name }: Case, error: unknown): void {
  console.error(`${name} failed:`, error);
  process.exitCode = 1;
}

async function runOnOneStack(cases: Case[], servers: ScratchServers): Promise<void> {
  const ending = new AbortController();
  const signal = AbortSignal.any([ending.signal, interruption.signal]);
  const ended = new Promise<never>((_, reject) =>
    signal.addEventListener('abort', () => reject(signal.reason as Error)),
  );
  ended.catch(() => undefined);
  const stack = await Stack.create(servers, (error) => ending.abort(error));
  let one = cases[0]!;
  let bench;
  try {
    await stack.start(one.stack);
    for (one of cases) {
      bench?.close();
      bench = new Bench(one.name, options, stack, report, signal);
      await Promise.race([one.run(bench), ended]);
      if (bench.duplicated > 0) throw new Error(`${bench.duplicated} deliveries were duplicated`);
    }
  } catch (error) {
    fail(one, error);
    if (!interruption.signal.aborted) console.error(`The end of Malote's log:\n${stack.lastLogLines}`);
  } finally {
    ending.abort();
    bench?.close();
    await stack.remove();
  }
}

async function runAll(cases: Case[]): Promise<void> {
  if (process.platform !== 'linux') program.error('The benchmarks need Linux: they read CPU time from /proc.');
  for (const name of ['SIGINT', 'SIGTERM']) process.once(name, () => interruption.abort(new Error('interrupted')));
  report.progress('starting Kafka and Postgres');
  const servers = await startScratchServers('bench');
  for (const together of groupBy(cases, ({ name, store = name }) => store).values()) {
    if (interruption.signal.aborted) break;
    await runOnOneStack(together, servers).catch((error) => fail(together[0]!, error));
  }
  await removeScratchServers(servers);
  if (report.rows.some(({ lost }) => lost)) process.exitCode = 1;
}

if (options.list) list();
else await runAll([...new Set((program.processedArgs[0] as string[]).flatMap(casesNamed))]);
process.exit();
