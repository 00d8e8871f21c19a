import { Controller, Module } from '@nestjs/common';
import type { Fact } from '#domain/facts.js';
import type { Batch } from '#log/owned-partition.js';
import { OnBatch } from '#log/transport.js';
import type { Accepted } from './changes.js';
import { Gathering } from './gathering.js';
import { Patience } from './patience.js';
import { Upkeep } from './upkeep.js';

@Controller()
class ProjectorController {
  constructor(
    private readonly gathering: Gathering,
    private readonly patience: Patience,
  ) {}

  @OnBatch('events')
  events(batch: Batch<Accepted>): Promise<void> {
    const bytes = batch.records.reduce((sum, { value }) => sum + value.record.length, 0);
    return this.gathering.take(batch, (changes, accepted) => changes.addEvent(accepted), bytes);
  }

  @OnBatch('dispatches')
  facts(batch: Batch<Fact>): Promise<void> {
    this.patience.note(batch.records);
    return this.gathering.take(batch, (changes, fact) => changes.addFact(fact));
  }
}

@Module({ controllers: [ProjectorController], providers: [Gathering, Patience, Upkeep] })
export class ProjectorModule {}
