import { Injectable } from '@nestjs/common';
import { In } from 'typeorm';
import type { Merchant } from '#domain/account.js';
import { isId, newId, timeOf } from '#domain/ids.js';
import { invalid, notFound, Refusal } from '#domain/refusal.js';
import { isoTime } from '#domain/time.js';
import { Database } from '#store/database.js';
import { noDispatches, replayCountsOf } from '#store/read-model/backlog.js';
import { ReplayRow, type ReplayStatus } from '#store/replays/replay.entity.js';
import type { Call } from '../http/call.js';
import { validatedParameters } from '../http/validation.js';
import { findPage } from '../lists/find-page.js';
import { listEnvelope } from '../lists/list-envelope.js';
import { pageRequestOf } from '../lists/list-query.js';
import { EventFilterQuery } from '../reads/filters.js';
import { ReplayRunner } from './replay-runner.js';
import { type NewReplay, type Replay, type ReplayList, type ReplayQuery, replayView } from './replay.dto.js';
import { Selector } from './selector.js';

const MAX_UNFINISHED = 100;
const UNFINISHED = In<ReplayStatus>(['running', 'paused']);

@Injectable()
export class Replays {
  constructor(
    private readonly database: Database,
    private readonly selector: Selector,
    private readonly runner: ReplayRunner,
  ) {}

  async create(merchant: Merchant, { filter: given, endpointId, ratePerSecond, dryRun }: NewReplay): Promise<Replay> {
    if (!given && !endpointId) throw invalid('filter', 'is required; {} replays every event');
    const filter = validatedParameters(EventFilterQuery, given ?? {}, 'filter');
    if (!dryRun) await this.checkRoom(merchant);

    const id = newId('rpl');
    const selection = await this.selector.select(merchant, filter, timeOf(id), endpointId);
    const row: ReplayRow = {
      id,
      merchantId: merchant.id,
      status: 'running',
      request: { filter, endpointId, ratePerSecond },
      selection,
      matched: await this.selector.count(selection),
      place: { processed: 0, queued: 0 },
      step: 0,
      finalCounts: null,
      finishedAt: null,
    };
    const view = replayView(row, noDispatches());
    if (dryRun) return { ...view, id: null, status: 'completed', dryRun, finishedAt: isoTime(Date.now()) };
    await this.database.manager.insert(ReplayRow, row);
    this.runner.wake();
    return view;
  }

  async list(call: Call, merchant: Merchant, query: ReplayQuery): Promise<ReplayList> {
    const page = pageRequestOf(query, 'rpl');
    const matching = this.database.createQueryBuilder(ReplayRow, 'replay').where({ merchantId: merchant.id });
    if (query.status) matching.andWhere({ status: In(query.status) });
    const { rows, total } = await findPage(matching, 'rpl', page);
    return listEnvelope(call, page, { rows: await this.viewsOf(rows), total });
  }

  async one(merchant: Merchant, id: string): Promise<Replay> {
    const row = isId('rpl', id) && (await this.database.manager.findOneBy(ReplayRow, { id, merchantId: merchant.id }));
    if (!row) throw notFound('replay');
    return (await this.viewsOf([row]))[0]!;
  }

  /** A finished replay stays as it is, since a caller cannot help racing its end. */
  async setStatus(merchant: Merchant, id: string, status: Exclude<ReplayStatus, 'completed'>): Promise<Replay> {
    const finishedAt = status === 'canceled' ? new Date() : null;
    const unfinished = { id, merchantId: merchant.id, status: UNFINISHED };
    await this.database.manager.update(ReplayRow, unfinished, { status, finishedAt });
    const replay = await this.one(merchant, id);
    if (status === 'running' && replay.status === 'canceled') {
      throw invalid('id', 'names a canceled replay, which cannot be resumed; make a new one');
    }
    this.runner.wake();
    return replay;
  }

  private async checkRoom({ id: merchantId }: Merchant): Promise<void> {
    if ((await this.database.manager.countBy(ReplayRow, { merchantId, status: UNFINISHED })) < MAX_UNFINISHED) return;
    const message = `At most ${MAX_UNFINISHED} replays may be running or paused; cancel one, or wait for one to end`;
    throw new Refusal('rateLimited', message, { retryAfterSeconds: 60 });
  }

  private async viewsOf(rows: ReplayRow[]): Promise<Replay[]> {
    const live = rows.flatMap(({ id, finalCounts }) => (finalCounts ? [] : id));
    const counts = await replayCountsOf(this.database, live);
    return rows.map((row) => replayView(row, row.finalCounts ?? counts.get(row.id)!));
  }
}
