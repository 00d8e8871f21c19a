import { Controller, type OnApplicationShutdown } from '@nestjs/common';
import { encodeParcel, type Parcel } from '#domain/records.js';
import type { Batch, OwnedPartition } from '#log/owned-partition.js';
import { OnAcquire, OnBatch } from '#log/transport.js';
import { persist, Repeater, rest } from '#runtime/loops.js';
import { Database } from '#store/database.js';
import { EndpointCache } from '#store/settings/endpoint-cache.js';
import { SubjectCache } from '#store/settings/subject-cache.js';
import { metrics } from '../metrics.js';
import type { Health } from './gate.js';
import { HealthBoard, WELL } from './health-board.js';
import type { Lane } from './lane.js';
import { Sending } from './sending.js';
import { Shard } from './shard.js';
import { Shards } from './shards.js';
import { Work } from './work.js';

const TEND_MS = 50;
const HEALTH_MS = 500;
const COUNT_PARKED_MS = 5000;

/** Puts the queue's work in its endpoints' lanes and returns: no Kafka handler waits for HTTP. */
@Controller()
export class SenderController implements OnApplicationShutdown {
  private readonly board: HealthBoard;
  private readonly chores: Repeater[];

  constructor(
    private readonly sending: Sending,
    private readonly shards: Shards,
    private readonly endpoints: EndpointCache,
    subjects: SubjectCache,
    database: Database,
  ) {
    this.board = new HealthBoard(database);
    endpoints.on('change', (endpoint) => this.laneIfAny(endpoint.id)?.update(endpoint));
    subjects.on('change', (subjectKeys) => shards.byPartition.size > 0 && void this.reviewSubjects(subjectKeys));
    this.chores = [
      new Repeater('tending lanes', TEND_MS, () => this.tend()),
      new Repeater('saving endpoint health', HEALTH_MS, () => this.showHealth()),
      new Repeater('counting parked work', COUNT_PARKED_MS, async () =>
        metrics.parked.set(await sending.parked.estimatedCount()),
      ),
    ];
  }

  @OnAcquire('queue')
  async takeOver(partition: OwnedPartition): Promise<void> {
    const { outbox, parked, settings } = this.sending;
    const isHere = (endpointId: string) => outbox.queuePartitionOf(endpointId) === partition.partition;
    const [unwell, withRows] = await Promise.all([this.board.read(isHere), parked.endpointIds(), settings.refresh()]);
    if (partition.signal.aborted) return;

    const shard = new Shard(partition, this.sending);
    const laneOf = (endpointId: string, health?: Health) => {
      const endpoint = this.endpoints.get(endpointId);
      return endpoint && shard.laneOf(endpoint, health);
    };
    for (const health of unwell) laneOf(health.endpointId, health);
    for (const endpointId of withRows.filter(isHere)) laneOf(endpointId)?.inheritRows();
    this.shards.add(shard);
  }

  @OnBatch('queue')
  async admit({ partition, records }: Batch<Parcel>): Promise<void> {
    const { settings, queued } = this.sending;
    await settings.reach(records.reduce((latest, { value }) => Math.max(latest, value.settingsRevision), 0));
    for (const record of records) {
      if (record.value.dispatches.every(({ endpointId }) => this.endpoints.get(endpointId))) continue;
      await partition.setAside(
        { ...record, value: encodeParcel(record.value) },
        'it names an endpoint that the database lacks',
      );
    }
    while (queued.shareUsed >= 1 && !partition.signal.aborted) await rest(2);

    const shard = this.shards.byPartition.get(partition.partition);
    const isOpen = shard?.partition === partition && shard.phase !== 'closed';
    const { progress } = partition;
    const touched = new Set<Lane>();
    const nowMs = Date.now();
    for (const { offset, value: parcel } of records) {
      const unfinished = progress.hold(offset, parcel.dispatches.length);
      // What arrives after the drain stays unfinished, for the next owner.
      for (let part = 0; isOpen && part < parcel.dispatches.length; part++) {
        const endpoint = this.endpoints.get(parcel.dispatches[part]!.endpointId);
        if (!endpoint) progress.finish(offset, part);
        if (!endpoint || !(unfinished & (1 << part))) continue;
        const lane = shard.laneOf(endpoint);
        lane.admit(Work.fromLog(parcel, offset, part, { finish: () => progress.finish(offset, part) }), nowMs);
        touched.add(lane);
      }
    }
    for (const lane of touched) lane.tend(nowMs);
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all(this.chores.map((chore) => chore.stop()));
    await this.sending.parked.close();
  }

  private laneIfAny(endpointId: string): Lane | undefined {
    return this.shards.of(endpointId)?.lanes.get(endpointId);
  }

  private async reviewSubjects(subjectKeys: string[]): Promise<void> {
    const found = await persist('finding parked work by subject', () => this.sending.parked.subjectsAmong(subjectKeys));
    for (const { endpointId, subjectKey } of found) this.laneIfAny(endpointId)?.review(subjectKey);
  }

  private tend(): void {
    const nowMs = Date.now();
    for (const { lanes } of this.shards.byPartition.values()) for (const lane of lanes.values()) lane.tend(nowMs);
  }

  private async showHealth(): Promise<void> {
    const { attempts, queued, unparked } = this.sending;
    const nowMs = Date.now();
    metrics.inFlight.set(attempts.inFlight.count);
    metrics.inMemory.set(queued.count + unparked.count);
    const all: [string, Health][] = [];
    for (const { lanes } of this.shards.byPartition.values()) {
      for (const [endpointId, lane] of lanes) {
        if (!lane.isSpent(nowMs)) all.push([endpointId, lane.health(nowMs)]);
        else if (this.board.isShownUnwell(endpointId)) all.push([endpointId, WELL]);
        else lanes.delete(endpointId);
      }
    }
    await this.board.show(all);
  }
}
