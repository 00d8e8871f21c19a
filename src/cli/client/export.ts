import { writeFile } from 'node:fs/promises';
import type { Command } from 'commander';
import type { Malote } from '#client/malote.js';
import type { ExportQuery } from '#client/types.js';
import { apiAction, apiCommand, type Flags } from './command.js';
import { EXIT, Failure } from './failure.js';
import { addFilters, DATE_FILTERS, DISPATCH_FILTERS, queryOf } from './filters.js';
import { Progress } from './progress.js';
import { printExactly } from './terminal.js';

const FILTERS = { ...DISPATCH_FILTERS, ...DATE_FILTERS };

type ExportFlags = Flags & Pick<ExportQuery, 'format' | 'bom'> & { output?: string };

async function* chunksOf(stream: ReadableStream<Uint8Array>, progress?: Progress): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  try {
    for await (const chunk of stream) {
      progress?.show(`${((bytes += chunk.length) / 1e6).toFixed(1)} MB`);
      yield chunk;
    }
  } catch {
    throw new Failure('The export was cut short, so what was written is incomplete. Run it again.', EXIT.unreachable);
  } finally {
    progress?.clear();
  }
}

async function exportDispatches(malote: Malote, flags: ExportFlags): Promise<void> {
  const { output = '-', json, bom, format = json || /\.(jsonl|ndjson)$/i.test(output) ? 'jsonl' : 'csv' } = flags;
  const stream = await malote.dispatches.export({ ...queryOf(flags, FILTERS), format, bom });
  await (output === '-' ? printExactly(chunksOf(stream)) : writeFile(output, chunksOf(stream, new Progress())));
}

export function addExportCommand(program: Command): void {
  addFilters(apiCommand(program, 'export', 'write the audit line of every dispatch that matches'), FILTERS)
    .option('--format <format>', 'csv or jsonl (default: by the name of the file, or else csv)')
    .option('-o, --output <file>', 'instead of standard output')
    .option('--bom', 'begin a CSV with the mark that tells Excel it is UTF-8')
    .action(apiAction(exportDispatches));
}
