import { Injectable } from '@nestjs/common';
import { orderKeyOf, type SealedEvent } from '#domain/event.js';
import type { Fact } from '#domain/facts.js';
import { encodeEvent, encodeParcel, type Parcel } from '#domain/records.js';
import type { Appender } from '#log/appender.js';
import { Log } from '#log/log.js';
import type { RetryTopic } from '#log/topics.js';

const FACT_GATHER_MS = 80;
const FULL_FROM_BYTES = 16 * 1024 * 1024;

/** Everything that the dispatcher writes to Kafka. Each promise resolves once the record is durable, and never rejects. */
@Injectable()
export class Outbox {
  private readonly urgent: Appender;
  private readonly unhurried: Appender;

  constructor(private readonly log: Log) {
    this.urgent = log.appender();
    this.unhurried = log.appender({ gatherMs: FACT_GATHER_MS });
  }

  get isFull(): boolean {
    return this.urgent.pendingBytes + this.unhurried.pendingBytes > FULL_FROM_BYTES;
  }

  queuePartitionOf(endpointId: string): number {
    return this.log.topics.queue.partitionOf(endpointId);
  }

  enqueue(parcel: Parcel): Promise<void> {
    const partition = this.queuePartitionOf(parcel.dispatches[0]!.endpointId);
    return this.urgent.appendTo(this.log.topics.queue, partition, encodeParcel(parcel));
  }

  delay(topic: RetryTopic, parcel: Parcel): Promise<void> {
    return this.unhurried.append(this.log.topics[topic], encodeParcel(parcel));
  }

  record(fact: Fact): Promise<void> {
    const { dispatches } = this.log.topics;
    return this.unhurried.appendTo(
      dispatches,
      dispatches.partitionOf(fact.eventId),
      JSON.stringify(fact),
      fact.eventId,
    );
  }

  publish(event: SealedEvent): Promise<void> {
    return this.unhurried.append(this.log.topics.events, encodeEvent(event), orderKeyOf(event.header));
  }
}
