import { Controller } from '@nestjs/common';
import { CorruptRecord, decodeParcel } from '#domain/records.js';
import type { Appender } from '#log/appender.js';
import { Log } from '#log/log.js';
import type { Batch } from '#log/owned-partition.js';
import { RETRY_DELAYS_MS } from '#log/topics.js';
import { OnBatch } from '#log/transport.js';
import { rest } from '#runtime/loops.js';

interface Delayed {
  endpointId: string;
  parcel: Buffer;
}

export function decodeDelayed(parcel: Buffer): Delayed {
  const [dispatch] = decodeParcel(parcel).dispatches;
  if (!dispatch) throw new CorruptRecord('its header lists no dispatches');
  return { endpointId: dispatch.endpointId, parcel };
}

/**
 * Hands each record of a retry topic back to the queue after that topic's one delay. With one delay to a topic, the
 * order of appending is the order of release, and no record blocks one that is due sooner. Whether the work is due
 * by then, or must wait again, is for its dispatcher to say.
 */
@Controller()
export class SchedulerController {
  private readonly appender: Appender;

  constructor(private readonly log: Log) {
    this.appender = log.appender();
  }

  @OnBatch('retry.1s')
  afterOneSecond(batch: Batch<Delayed>): Promise<void> {
    return this.release(batch, RETRY_DELAYS_MS['retry.1s']);
  }

  @OnBatch('retry.5s')
  afterFiveSeconds(batch: Batch<Delayed>): Promise<void> {
    return this.release(batch, RETRY_DELAYS_MS['retry.5s']);
  }

  @OnBatch('retry.30s')
  afterThirtySeconds(batch: Batch<Delayed>): Promise<void> {
    return this.release(batch, RETRY_DELAYS_MS['retry.30s']);
  }

  private async release({ partition, records }: Batch<Delayed>, delayMs: number): Promise<void> {
    // Held first, so that a handover in the middle leaves the rest, and only the rest, to the next owner.
    for (const { offset } of records) partition.progress.hold(offset);
    const receivedAtMs = Date.now();
    const releases: Promise<void>[] = [];
    for (const { offset, timestampMs, value } of records) {
      const waitMs = Math.min(timestampMs, receivedAtMs) + delayMs - Date.now();
      if (waitMs > 0) await rest(waitMs, partition.signal);
      if (partition.signal.aborted) break;
      releases.push(
        this.appender
          .append(this.log.topics.queue, value.parcel, value.endpointId)
          .then(() => partition.progress.finish(offset)),
      );
    }
    await Promise.all(releases);
  }
}
