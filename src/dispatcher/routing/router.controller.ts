import { Controller } from '@nestjs/common';
import type { Cause } from '#domain/dispatch.js';
import type { SealedEvent } from '#domain/event.js';
import type { ResendRequested } from '#domain/records.js';
import type { Batch } from '#log/owned-partition.js';
import { OnBatch } from '#log/transport.js';
import { rest } from '#runtime/loops.js';
import { Settings } from '#store/settings/settings.js';
import { metrics } from '../metrics.js';
import { Outbox } from '../outbox.js';
import { Router, type RoutingRequest } from './router.js';

const PUBLISH: Cause = { trigger: 'publish' };
const TEST: Cause = { trigger: 'test' };

@Controller()
export class RouterController {
  constructor(
    private readonly settings: Settings,
    private readonly router: Router,
    private readonly outbox: Outbox,
  ) {}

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
    for (const request of requests) {
      while (this.outbox.isFull) await rest(2);
      this.router.route(request, writes);
    }
    metrics.routed.inc(requests.length);
    partition.finishWhen(records, Promise.all(writes));
  }
}
