import { Controller } from '@nestjs/common';
import type { Cause } from '#domain/dispatch.js';
import type { SealedEvent } from '#domain/event.js';
import type { Parcel, ResendRequested } from '#domain/records.js';
import type { Batch, OwnedPartition } from '#log/owned-partition.js';
import { OnAcquire, OnBatch } from '#log/transport.js';
import { rest } from '#runtime/loops.js';
import { Settings } from '#store/settings/settings.js';
import { metrics } from '../metrics.js';
import { Outbox } from '../outbox.js';
import { type Passage, Shortcut } from '../sending/shortcut.js';
import { Router, type RoutingRequest } from './router.js';

const PUBLISH: Cause = { trigger: 'publish' };
const TEST: Cause = { trigger: 'test' };

@Controller()
export class RouterController {
  constructor(
    private readonly settings: Settings,
    private readonly router: Router,
    private readonly outbox: Outbox,
    private readonly shortcut: Shortcut,
  ) {}

  @OnAcquire('events')
  takeOver(partition: OwnedPartition): void {
    partition.onLeave = () => this.shortcut.drain(partition);
  }

  @OnBatch('events')
  onEvents(batch: Batch<SealedEvent>): Promise<void> {
    return this.route(batch, (event) => ({
      id: event.header.id,
      cause: event.header.testEndpointId ? TEST : PUBLISH,
      event,
    }));
  }

  @OnBatch('commands')
  onCommands(batch: Batch<ResendRequested>): Promise<void> {
    return this.route(batch, (command) => command);
  }

  private async route<Value>(
    { partition, records }: Batch<Value>,
    requestOf: (value: Value) => RoutingRequest,
  ): Promise<void> {
    const requests = records.map(({ value }) => requestOf(value));
    // A check that begins after the records were fetched sees every change answered before they were published.
    await this.settings.refreshIfReachable();
    await this.settings.reach(
      requests.reduce((latest, { event }) => Math.max(latest, event.header.settingsRevision), 0),
    );

    const writes = new Set<Promise<void>>();
    const lone: [offset: number, parcel: Parcel][] = [];
    for (const [n, request] of requests.entries()) {
      while (this.outbox.isFull) await rest(2);
      const parcels = this.router.route(request, writes);
      if (request.cause === PUBLISH && this.shortcut.suits(parcels)) lone.push([records[n]!.offset, parcels[0]!]);
      else for (const parcel of parcels) writes.add(this.outbox.enqueue(parcel));
    }
    metrics.routed.inc(requests.length);

    const passages: Passage[] = [];
    for (const [offset, parcel] of lone) {
      const shard = this.shortcut.shardFor(partition, parcel);
      if (shard) passages.push({ offset, parcel, shard });
      else writes.add(this.outbox.enqueue(parcel));
    }
    partition.finishWhen(records, Promise.all(writes));
    this.shortcut.admit(partition, passages);
  }
}
