import { setTimeout as sleep } from 'node:timers/promises';
import { timeOf } from '#domain/ids.js';
import { replayCountsOf, type StatusCounts, totalOf } from '#store/read-model/backlog.js';
import { reading } from '#store/read-model/transactions.js';
import { readPage } from '#store/replays/replay-page.js';
import type { Place, ReplayRow } from '#store/replays/replay.entity.js';
import { completeReplay, savePlace } from '#store/replays/save-progress.js';
import { planPage } from './commands.js';
import { LoadGauge } from './load-gauge.js';
import { Window } from './window.js';
import type { Workshop } from './workshop.js';

const PAGE = { events: 1000, bytes: 4 * 1024 * 1024 };
const PACED_PAGES_PER_SECOND = 10;
const POLL_MS = { first: 20, slowest: 1000 };
/** After this long with no room, dispatches that have not shown up may be ones that the router never made. */
const RECOUNT_AFTER_MS = 5000;

/** Thrown when the replay was paused or canceled, or has gone to another gateway. */
export class Interrupted extends Error {}

/** One gateway's stint on one replay. It may end at any moment: the next goes on from the saved place. */
export class ReplayRun {
  private readonly window = new Window();
  private readonly load: LoadGauge;
  private dispatchesPerEvent = 1;
  private lastPageAtMs: number;
  private nextPageAtMs = 0;

  constructor(
    private readonly replay: ReplayRow,
    private readonly workshop: Workshop,
    private readonly signal: AbortSignal,
  ) {
    this.load = new LoadGauge(replay, workshop);
    this.lastPageAtMs = timeOf(replay.id);
  }

  async run(): Promise<void> {
    const { replay, workshop } = this;
    if (!replay.place.isAtEnd) {
      await this.recount();
      for (let isMore = true; isMore;) {
        const room = await this.untilRoom();
        isMore = await workshop.inTurn(() => this.queuePage(room));
      }
      await this.recount();
      await this.save({ ...replay.place, isAtEnd: true });
    }
    const counts = await this.poll(async () => {
      const latest = await this.counts();
      return latest.pending + latest.retry_wait === 0 ? latest : undefined;
    });
    await completeReplay(workshop.database, replay.id, counts);
  }

  /** Afterwards the read model knows of every dispatch made so far, by this replay or any other cause. */
  private async recount(): Promise<void> {
    await this.workshop.catchUp.readModel(this.signal);
    this.replay.place.queued = totalOf(await this.counts());
  }

  /** Gives how many dispatches may be queued now. */
  private async untilRoom(): Promise<number> {
    const { replay, workshop } = this;
    if (this.nextPageAtMs > Date.now()) await this.sleep(this.nextPageAtMs - Date.now());
    let countedAtMs = Date.now();
    return this.poll(async () => {
      const counts = await this.counts();
      const unseen = Math.max(0, replay.place.queued - totalOf(counts));
      const { pending, isBlocked } = await workshop.inTurn(() => this.load.read(counts.pending));
      const underWay = unseen + pending;
      const nowMs = Date.now();
      const size = this.window.size(replay.place.queued - underWay, workshop.shares.of(replay, nowMs), nowMs);
      // A page for every few free places would cost far more for each event.
      if (!isBlocked && size - underWay >= Math.min(size / 4, PAGE.events)) return size - underWay;
      if (unseen > 0 && nowMs - countedAtMs > RECOUNT_AFTER_MS) {
        await this.recount();
        countedAtMs = Date.now();
      }
      return undefined;
    });
  }

  /** Says whether there was one. */
  private async queuePage(room: number): Promise<boolean> {
    const { replay, workshop } = this;
    const { processed, queued, page: unconfirmed } = replay.place;
    const { ratePerSecond = Infinity } = replay.request;
    const startedAtMs = Date.now();
    const wanted = Math.min(room / this.dispatchesPerEvent, ratePerSecond / PACED_PAGES_PER_SECOND, PAGE.events);
    const limits = { ...PAGE, events: unconfirmed ? PAGE.events : Math.ceil(wanted) };
    const [found] = await Promise.all([
      reading(workshop.database, (client) => readPage(client, replay, limits)),
      workshop.settings.refresh(),
    ]);
    const candidates = unconfirmed ? found.filter(({ id }) => id <= unconfirmed.through) : found;
    if (candidates.length === 0) {
      if (unconfirmed) await this.save({ ...replay.place, page: undefined });
      return found.length > 0;
    }

    const atMs = unconfirmed?.atMs ?? Math.max(Date.now(), this.lastPageAtMs + 1);
    const { subscribersOf } = workshop;
    const plan = planPage(candidates, { replay, atMs, room: unconfirmed ? Infinity : room, subscribersOf });
    const through = candidates[plan.events - 1]!.id;
    await this.save({ ...replay.place, page: { atMs, through } });
    await workshop.append(replay.id, plan.commands);
    await this.save({ after: through, processed: processed + plan.events, queued: queued + plan.dispatches });

    let bytes = 0;
    for (const { endpointIds, event } of plan.commands) {
      this.load.noteSentTo(endpointIds);
      bytes += event.sealedData.length * endpointIds.length;
    }
    this.window.notePage(plan.dispatches, bytes);
    workshop.shares.noteActive(replay, Date.now());
    this.dispatchesPerEvent = plan.dispatches / plan.events;
    this.lastPageAtMs = atMs;
    this.nextPageAtMs = startedAtMs + (1000 * plan.commands.length) / ratePerSecond;
    return true;
  }

  private async save(place: Place): Promise<void> {
    if (!(await savePlace(this.workshop.database, this.replay, place))) throw new Interrupted();
  }

  private async counts(): Promise<StatusCounts> {
    const { id } = this.replay;
    return (await this.workshop.inTurn(() => replayCountsOf(this.workshop.database, [id]))).get(id)!;
  }

  private async poll<T>(look: () => Promise<T | undefined>): Promise<T> {
    for (let waitMs = POLL_MS.first; ; waitMs *= 1.15) {
      this.signal.throwIfAborted();
      const found = await look();
      if (found !== undefined) return found;
      await this.sleep(Math.min(waitMs, POLL_MS.slowest));
    }
  }

  private sleep(ms: number): Promise<void> {
    return sleep(ms, undefined, { signal: this.signal });
  }
}
