import { Command, InvalidArgumentError, Option } from 'commander';
import { PAYLOAD_STYLES, type PayloadStyle } from './load/payloads.js';

export const MIB = 1024 * 1024;
const UNITS: Record<string, number> = { '': 1, b: 1, kb: 1000, kib: 1024, mb: 1e6, mib: MIB };

/** Those left out have a default that depends on the case. */
export interface Options {
  seconds: number;
  warmUp: number;
  payload: PayloadStyle;
  bytes?: number;
  merchants?: number;
  count?: number;
  rate?: number;
  profile?: string;
  json?: boolean;
  list?: boolean;
}

function positive(text: string): number {
  const value = Number(text.replace(/[_,](?=\d{3}(\D|$))/g, ''));
  if (!(value > 0 && Number.isFinite(value))) throw new InvalidArgumentError('It must be a number above 0.');
  return value;
}

function whole(text: string): number {
  if (!Number.isInteger(positive(text))) throw new InvalidArgumentError('It must be a whole number.');
  return positive(text);
}

function size(text: string): number {
  const [, number = '', unit = ''] = /^([\d.]+) *([a-z]*)$/.exec(text.trim().toLowerCase()) ?? [];
  const bytes = Math.round(Number(number) * (UNITS[unit] ?? NaN));
  if (!(bytes >= 100 && bytes <= MIB)) throw new InvalidArgumentError('It must be from 100B to 1MiB, such as 32KB.');
  return bytes;
}

export const program = new Command('npm run bench --')
  .description('Measures Malote on its own Kafka and Postgres, counting at the receiver.')
  .argument('[cases...]', 'cases or groups, as --list shows them', ['default'])
  .option('--seconds <n>', 'how long each measurement lasts', positive, 10)
  .option('--warm-up <n>', 'seconds of the same load before it', positive, 5)
  .option('--bytes <size>', 'of each payload, such as 200B, 1KB, 32KB or 1MiB', size)
  .addOption(new Option('--payload <style>', 'how well it compresses').choices(PAYLOAD_STYLES).default('compressible'))
  .option('--merchants <n>', 'how many merchants publish in turn', whole)
  .option('--count <n>', 'the size of a case that has one', whole)
  .option('--rate <n>', 'a second, in a case that is paced', positive)
  .option('--profile <dir>', 'write a CPU profile of each role for each measurement')
  .option('--json', 'print one JSON object for each row')
  .option('--list', 'list the cases');
