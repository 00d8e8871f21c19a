import { Injectable } from '@nestjs/common';
import type { DisabledReason, Endpoint } from '#domain/endpoint.js';
import type { OwnEventType } from '#domain/event.js';
import type { FactSubject } from '#domain/facts.js';
import { newId } from '#domain/ids.js';
import { matchesType } from '#domain/subscription.js';
import { isoTime } from '#domain/time.js';
import { sealEvent } from '#runtime/event-sealing.js';
import { Keyring } from '#runtime/keyring.js';
import { logger } from '#runtime/logger.js';
import { persist } from '#runtime/loops.js';
import { EndpointCache } from '#store/settings/endpoint-cache.js';
import { findEndpoint, saveEndpoint } from '#store/settings/endpoint-rows.js';
import { Settings } from '#store/settings/settings.js';
import type { BreakerCause } from '../flow/breaker.js';
import { Outbox } from '../outbox.js';

/** An endpoint, and its merchant's platform if it has one. */
export interface Reported {
  endpoint: Endpoint;
  platformId?: string;
}

/** Malote's own events about a merchant's endpoints. */
@Injectable()
export class Alerts {
  private readonly disabling = new Set<string>();

  constructor(
    private readonly settings: Settings,
    private readonly endpoints: EndpointCache,
    private readonly keyring: Keyring,
    private readonly outbox: Outbox,
  ) {}

  failing(about: Reported, cause: BreakerCause, sinceMs: number): void {
    this.report('webhook.failing', about, { waitingOn: cause, failingSince: isoTime(sinceMs) });
  }

  recovered(about: Reported): void {
    this.report('webhook.recovered', about, {});
  }

  exhausted({ event, cause, dispatchId, endpoint }: FactSubject, attempts: number): void {
    // An alert about an alert could go round for ever.
    if (event.aboutEndpointId !== undefined || cause.trigger === 'test') return;
    const data = { dispatchId, eventId: event.id, eventType: event.type, attempts };
    this.raise('dispatch.exhausted', { endpoint, platformId: event.platformId }, data);
  }

  /** Does nothing if the merchant has given the endpoint another URL meanwhile. */
  async disable(about: Reported, reason: DisabledReason): Promise<void> {
    const { id, settings: failed } = about.endpoint;
    if (this.disabling.has(id) || !this.endpoints.get(id)?.settings.enabled) return;
    this.disabling.add(id);
    const { keyring } = this;
    const disabled = await persist('disabling an endpoint', () =>
      this.settings.change(async (manager, revision) => {
        const before = await findEndpoint(manager, keyring, id);
        if (!before?.settings.enabled || before.deleted || before.settings.endpoint !== failed.endpoint)
          return undefined;
        const next = { ...before, settings: { ...before.settings, enabled: false }, disabledReason: reason };
        return saveEndpoint({ manager, revision, keyring }, next, before);
      }),
    );
    this.disabling.delete(id);
    if (disabled) this.report('webhook.disabled', about, { reason });
  }

  private report(type: OwnEventType, about: Reported, data: object): void {
    logger.info({ merchantId: about.endpoint.merchantId, endpointId: about.endpoint.id, ...data }, type);
    this.raise(type, about, data);
  }

  /** With no subscriber it is not published, so that it does not crowd the merchant's own events. */
  private raise(type: OwnEventType, { endpoint, platformId }: Reported, data: object): void {
    const { id: endpointId, merchantId, displayUrl } = endpoint;
    const isSubscriber = ({ id, settings }: Endpoint) =>
      id !== endpointId && settings.events.some((pattern) => matchesType(pattern, type));
    if (![...this.endpoints.of(merchantId)].some(isSubscriber)) return;
    const event = sealEvent(this.keyring, {
      id: newId('wbh'),
      merchantId,
      platformId,
      type,
      resource: 'endpoint',
      resourceId: endpointId,
      aboutEndpointId: endpointId,
      settingsRevision: this.settings.revision,
      data: Buffer.from(JSON.stringify({ endpointId, endpoint: displayUrl, ...data })),
    });
    void this.outbox.publish(event);
  }
}
