import type { Flags } from '../command.js';
import { EXIT } from '../failure.js';
import { jsonLine } from '../output.js';
import { plain, print } from '../terminal.js';
import type { Finding } from './finding.js';
import { checkGateway } from './gateway-checks.js';

const OLDEST_NODE = '20.19';

function checkNode(version: string): Finding {
  const isRecent = version.localeCompare(OLDEST_NODE, 'en', { numeric: true }) >= 0;
  return { check: 'node', detail: version, fix: isRecent ? undefined : `Install Node.js ${OLDEST_NODE} or later.` };
}

function describe({ check, detail, fix }: Finding): string {
  const line = `${fix ? 'FAIL' : 'ok  '}  ${check.padEnd(12)}  ${plain(detail)}`;
  return fix ? `${line}\n${' '.repeat(20)}Fix: ${fix}` : line;
}

export async function doctor(flags: Flags): Promise<void> {
  const { MALOTE_URL, KAFKA_BROKERS, DATABASE_URL } = process.env;
  // A machine that only calls a gateway elsewhere needs no Java, Kafka or Postgres.
  const isOnlyClient = (flags.url || MALOTE_URL) && !KAFKA_BROKERS && !DATABASE_URL;
  const server = isOnlyClient ? [] : await (await import('./server-checks.js')).checkServer(process.env);
  const findings = [checkNode(process.versions.node), ...server, ...(await checkGateway(flags))];

  if (findings.some(({ fix }) => fix)) process.exitCode = EXIT.refused;
  for (const finding of findings)
    await print(flags.json ? jsonLine({ ok: !finding.fix, ...finding }) : describe(finding));
}
