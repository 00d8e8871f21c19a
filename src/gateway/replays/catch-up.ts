import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Log } from '#log/log.js';
import type { TopicName } from '#log/topics.js';
import { Config } from '#runtime/config.js';
import { Database } from '#store/database.js';
import { hasHandled } from '#store/replays/dispatcher-state.js';

const POLL_MS = { first: 25, slowest: 1000 };

@Injectable()
export class CatchUp {
  constructor(
    private readonly config: Config,
    private readonly database: Database,
    private readonly log: Log,
  ) {}

  /** Resolves once every event and command appended before this call is routed, and its routing is in the read model. */
  async readModel(signal: AbortSignal): Promise<void> {
    await this.group('dispatcher', ['events', 'commands'], signal);
    await this.group('projector', ['events', 'dispatches'], signal);
  }

  private async group(name: string, topics: TopicName[], signal: AbortSignal): Promise<void> {
    const groupId = `${this.config.kafka.topicPrefix}.${name}`;
    const ranges = (await Promise.all(topics.map((topic) => this.log.ranges(this.log.topics[topic])))).flat();
    for (let waitMs = POLL_MS.first; !(await hasHandled(this.database, groupId, ranges)); waitMs *= 1.1) {
      await sleep(Math.min(waitMs, POLL_MS.slowest), undefined, { signal });
    }
  }
}
