import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import type { Endpoint } from '#domain/endpoint.js';
import type { SealedEvent } from '#domain/event.js';
import { encodeCommand, type ResendRequested } from '#domain/records.js';
import type { Appender } from '#log/appender.js';
import { Log } from '#log/log.js';
import { Keyring } from '#runtime/keyring.js';
import { subscribersAmong } from '#runtime/subscribers.js';
import { Database } from '#store/database.js';
import { EndpointCache } from '#store/settings/endpoint-cache.js';
import { Settings } from '#store/settings/settings.js';
import { CatchUp } from './catch-up.js';
import { Shares } from './shares.js';

const APPEND_PATIENCE_MS = 5000;
const STEPS_AT_ONCE = 2;

/** What the replays that one gateway runs have in common. */
@Injectable()
export class Workshop {
  readonly shares = new Shares();
  /** Replays take turns, so that any number of them leave most of the connections and the event loop to callers. */
  readonly inTurn = pLimit(STEPS_AT_ONCE);
  /** Apart from the gateway's, where a publish would wait behind a page. */
  private readonly appender: Appender;

  constructor(
    readonly database: Database,
    readonly settings: Settings,
    readonly endpoints: EndpointCache,
    readonly catchUp: CatchUp,
    private readonly keyring: Keyring,
    private readonly log: Log,
  ) {
    this.appender = log.appender({ giveUpAfterMs: APPEND_PATIENCE_MS });
  }

  readonly subscribersOf = (event: SealedEvent, endpointIds?: string[]): Endpoint[] =>
    subscribersAmong(
      this.keyring,
      event,
      endpointIds?.flatMap((id) => this.endpoints.get(id) ?? []) ?? this.endpoints.of(event.header.merchantId),
    );

  /** A replay keeps to one partition, so that its events are routed oldest first. */
  async append(replayId: string, commands: ResendRequested[]): Promise<void> {
    const topic = this.log.topics.commands;
    const partition = topic.partitionOf(replayId);
    await Promise.all(
      new Set(commands.map((command) => this.appender.appendTo(topic, partition, encodeCommand(command)))),
    );
  }
}
