import { Injectable } from '@nestjs/common';
import type { Merchant } from '#domain/account.js';
import { newId, timeOf } from '#domain/ids.js';
import { encodeCommand } from '#domain/records.js';
import { notFound, Refusal } from '#domain/refusal.js';
import { Appender } from '#log/appender.js';
import { Log } from '#log/log.js';
import { Config } from '#runtime/config.js';
import { Keyring } from '#runtime/keyring.js';
import { subscribersAmong } from '#runtime/subscribers.js';
import { Database } from '#store/database.js';
import { loadEvent } from '#store/read-model/stored-events.js';
import { EndpointCache } from '#store/settings/endpoint-cache.js';
import { Settings } from '#store/settings/settings.js';
import { RateLimiter } from '../auth/rate-limiter.js';

export interface Resend {
  merchant: Merchant;
  eventId: string;
  endpointId?: string;
  requestId: string;
}

@Injectable()
export class Resends {
  private readonly limiter: RateLimiter;

  constructor(
    private readonly config: Config,
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly endpoints: EndpointCache,
    private readonly keyring: Keyring,
    private readonly log: Log,
    private readonly appender: Appender,
  ) {
    this.limiter = new RateLimiter(config.limits.resendsPerMinute, 60_000, 'resends a minute; for more, use a replay');
  }

  /** Says whether any endpoint is subscribed. If so, the command is durable. */
  async request({ merchant, eventId, endpointId, requestId }: Resend): Promise<boolean> {
    this.limiter.take(merchant.id);
    const { retentionMs } = this.config;
    const [event] = await Promise.all([
      loadEvent(this.database, { id: eventId, merchantId: merchant.id, retentionMs }),
      this.settings.refresh(),
    ]);
    const candidates = [...this.endpoints.of(merchant.id)].filter(({ id }) => id === (endpointId ?? id));
    if (endpointId && candidates.length === 0) throw notFound('endpoint');
    if (subscribersAmong(this.keyring, event, candidates).length === 0) return false;

    const command = encodeCommand({
      // The new dispatch takes this time, and must sort last even if the publishing gateway's clock ran ahead.
      id: newId('cmd', Math.max(Date.now(), timeOf(eventId) + 1)),
      cause: { trigger: 'resend', requestId },
      endpointIds: endpointId ? [endpointId] : undefined,
      event,
    });
    await this.appender.append(this.log.topics.commands, command).catch(() => {
      throw new Refusal('unavailable', 'Kafka did not confirm the resend. It may still be sent.');
    });
    return true;
  }
}
