import { EventEmitter } from 'node:events';
import { Injectable } from '@nestjs/common';
import { Outbox } from '../outbox.js';
import type { Shard } from './shard.js';

/** The queue partitions that this thread owns. */
@Injectable()
export class Shards extends EventEmitter<{ abandoned: [Shard] }> {
  readonly byPartition = new Map<number, Shard>();

  constructor(private readonly outbox: Outbox) {
    super();
  }

  of(endpointId: string): Shard | undefined {
    return this.byPartition.get(this.outbox.queuePartitionOf(endpointId));
  }

  /** Keeps it for as long as its partition is owned. */
  add(shard: Shard): void {
    const { partition } = shard;
    this.byPartition.set(partition.partition, shard);
    partition.onLeave = () => shard.drain();
    partition.signal.addEventListener('abort', () => {
      shard.abandon();
      if (this.byPartition.get(partition.partition) === shard) this.byPartition.delete(partition.partition);
      this.emit('abandoned', shard);
    });
  }
}
