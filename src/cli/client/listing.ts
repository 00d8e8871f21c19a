import { type Command, Option } from 'commander';
import type { Listing } from '#client/pages.js';
import type { Malote } from '#client/malote.js';
import { apiAction, apiCommand, type Flags } from './command.js';
import { addFilters, DATE_FILTERS, type Filters, queryOf } from './filters.js';
import { whole } from './flags.js';
import { jsonLine } from './output.js';
import { type Columns, Table } from './table.js';
import { note, print } from './terminal.js';

const PAGE_ROWS = 100;

interface ListFlags extends Flags {
  limit: number;
  all?: boolean;
  oldestFirst?: boolean;
}

interface List<Row> {
  name?: string;
  description: string;
  filters?: Filters;
  columns: Columns<Row>;
  fetch(malote: Malote, query: object, ...args: string[]): Listing<Row>;
}

async function printRows<Row>(listing: Listing<Row>, limit: number, format: (rows: Row[]) => string | Promise<string>) {
  const block: Row[] = [];
  let count = 0;
  for await (const row of listing) {
    block.push(row);
    if (++count === limit) break;
    if (block.length === PAGE_ROWS) await print(await format(block.splice(0)));
  }
  if (block.length > 0) await print(await format(block));
  return count;
}

export function listCommand<Row>(parent: Command, list: List<Row>): void {
  const filters = { ...list.filters, ...DATE_FILTERS };
  addFilters(apiCommand(parent, list.name ?? 'list', list.description), filters)
    .option('--limit <rows>', 'how many to print', whole(1), 20)
    .addOption(new Option('--all', 'print every one').conflicts('limit'))
    .option('--oldest-first', 'instead of newest first')
    .action(
      apiAction(async (malote, flags: ListFlags, ...args) => {
        const limit = flags.all ? Infinity : flags.limit;
        const paging = { limit: Math.min(limit, PAGE_ROWS), sort: flags.oldestFirst ? 'ascending' : undefined };
        const listing = list.fetch(malote, { ...queryOf(flags, filters), ...paging }, ...args);
        const table = new Table(list.columns);
        const count = await printRows(listing, limit, (rows) =>
          flags.json ? rows.map((row) => jsonLine(row as object)).join('\n') : table.format(rows),
        );
        const { total, totalIsCapped } = await listing;
        if (count === 0 && !flags.json) note('None found.');
        if (count === limit && (total > count || totalIsCapped)) {
          note(`${count} of ${totalIsCapped ? 'over ' : ''}${total}. --limit or --all prints more.`);
        }
      }),
    );
}
