import { Readable } from 'node:stream';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance } from 'fastify';
import pLimit from 'p-limit';
import { isoTime } from '#domain/time.js';
import { within } from '#runtime/loops.js';
import { Database } from '#store/database.js';
import { reading } from '#store/read-model/transactions.js';
import { databaseIsAway } from '../http/errors.js';
import { timeSpanOf } from '../lists/list-query.js';
import { AuditLines, attemptOf } from '../reads/audit-lines.js';
import { Searches } from '../reads/searches.js';
import type { ExportedDispatch, ExportQuery } from './export.dto.js';
import type { Format } from './formats.js';

const PAGE_ROWS = 500;
const PAGES_AT_ONCE = 2;
const PAGE_TIMEOUT_MS = 30_000;

/** Each page is a transaction of its own, so a slow reader holds neither a connection nor a snapshot. */
@Injectable()
export class Exports implements OnModuleInit {
  /** Exports take turns, so that any number of them leave most of the connections to other calls. */
  private readonly inTurn = pLimit(PAGES_AT_ONCE);
  private readonly open = new Set<Readable>();

  constructor(
    private readonly database: Database,
    private readonly searches: Searches,
    private readonly auditLines: AuditLines,
    private readonly http: HttpAdapterHost,
  ) {}

  /** A gateway that is stopping waits for its answers, and an export may last for hours. */
  onModuleInit(): void {
    this.http.httpAdapter.getInstance<FastifyInstance>().addHook('preClose', (done) => {
      for (const stream of this.open) stream.destroy(new Error('the gateway is stopping'));
      done();
    });
  }

  /** The first page is read before anything is answered, so that its failure is an ordinary error. */
  async stream(merchantId: string, asked: ExportQuery, format: Format): Promise<Readable> {
    const readPage = this.pagesOf(merchantId, asked);
    async function* text(page: ExportedDispatch[]) {
      yield format.head(asked.bom ?? false) + format.lines(page);
      while (page.length === PAGE_ROWS) yield format.lines((page = await readPage(page.at(-1)!.id)));
    }
    const stream = Readable.from(text(await readPage()), { objectMode: false });
    this.open.add(stream);
    return stream.on('close', () => this.open.delete(stream));
  }

  private pagesOf(merchantId: string, asked: ExportQuery): (after?: string) => Promise<ExportedDispatch[]> {
    // Dispatches made from now on are left out, or an export of a busy merchant would never end.
    const toMs = Math.min(timeSpanOf(asked).toMs, Date.now() + 1);
    const query = { ...asked, daterangelt: isoTime(toMs) };
    const page = { limit: PAGE_ROWS, ascending: query.sort !== 'descending' };
    const read = (after?: string) =>
      reading(this.database, async (client) => {
        const search = await this.searches.dispatches(client, merchantId, query);
        const rows = await search.page({ ...page, after }, { withHistory: true });
        const lines = await this.auditLines.of(client, rows);
        return lines.map((line, index) => Object.assign(line, { history: rows[index]!.history.map(attemptOf) }));
      });
    return (after) => within(PAGE_TIMEOUT_MS, this.inTurn(read, after), databaseIsAway);
  }
}
