import { Injectable } from '@nestjs/common';
import { LessThanOrEqual } from 'typeorm';
import { InvalidPayload } from '#adapters/adapter.js';
import { adapterOf } from '#adapters/registry.js';
import { shownRequestOf } from '#adapters/shown-request.js';
import type { Merchant } from '#domain/account.js';
import { decideEligibility } from '#domain/eligibility.js';
import type { Endpoint } from '#domain/endpoint.js';
import type { SealedEvent } from '#domain/event.js';
import { dispatchIdOf, timeOf } from '#domain/ids.js';
import { invalid } from '#domain/refusal.js';
import { decideSubscription } from '#domain/subscription.js';
import { Config } from '#runtime/config.js';
import { lazyPayload, openEvent } from '#runtime/event-sealing.js';
import { Keyring } from '#runtime/keyring.js';
import { Database } from '#store/database.js';
import { dispatchesOf } from '#store/read-model/find-dispatches.js';
import { loadEvent, withEvent } from '#store/read-model/stored-events.js';
import { EndpointVersionRow } from '#store/settings/endpoint.entity.js';
import { Settings } from '#store/settings/settings.js';
import { SubjectCache } from '#store/settings/subject-cache.js';
import { findOwnEndpoint } from '../endpoints/endpoint-reads.js';
import { Publisher } from '../publishing/publisher.js';
import { AuditLines } from '../reads/audit-lines.js';
import type { Preview } from './preview.dto.js';
import type { Question } from './read-question.js';

/** Takes the dispatcher's decisions with the dispatcher's own functions, and stops short of the network. */
@Injectable()
export class Previews {
  constructor(
    private readonly config: Config,
    private readonly database: Database,
    private readonly keyring: Keyring,
    private readonly settings: Settings,
    private readonly subjects: SubjectCache,
    private readonly publisher: Publisher,
    private readonly auditLines: AuditLines,
  ) {}

  async of(merchant: Merchant, endpointId: string, question: Question): Promise<Preview> {
    const endpoint = await findOwnEndpoint(this.database.manager, this.keyring, merchant, endpointId);
    await this.settings.refresh();
    if (typeof question === 'string') return this.ofStored(question, endpoint);
    if ((question.fields.merchantId ?? merchant.id) !== merchant.id) {
      throw invalid('event.merchantId', "must be the endpoint's merchant");
    }
    return this.now(this.publisher.prepare(merchant, question).event, endpoint);
  }

  private async ofStored(id: string, endpoint: Endpoint): Promise<Preview> {
    const lookup = { id, merchantId: endpoint.merchantId, retentionMs: this.config.retentionMs };
    const event = await loadEvent(this.database, lookup);
    const dispatches = await withEvent(this.database, lookup, async (client, row) => {
      const rows = (await dispatchesOf(client, [id])).filter(({ endpointId }) => endpointId === endpoint.id);
      return this.auditLines.of(client, rows, new Map([[id, row]]));
    });
    const passedBy = dispatches.length === 0 && (await this.whyPassedBy(event, endpoint));
    return { ...this.now(event, endpoint), ...passedBy, dispatches };
  }

  /** Judged by the settings that stood when the event was accepted. Nothing, if they did want it. */
  private async whyPassedBy(event: SealedEvent, endpoint: Endpoint): Promise<Partial<Preview> | undefined> {
    const then = await this.database.manager.findOne(EndpointVersionRow, {
      where: { endpointId: endpoint.id, createdAt: LessThanOrEqual(new Date(timeOf(event.header.id))) },
      order: { version: 'DESC' },
    });
    if (!then) return { decision: 'made_later', reason: null, detail: null };
    const decision = this.subscriptionOf(event, { ...endpoint, settings: this.keyring.openJson(then.sealedSettings) });
    return decision === 'subscribed'
      ? undefined
      : { decision, reason: null, detail: null, endpointVersion: then.version };
  }

  private now(event: SealedEvent, endpoint: Endpoint): Preview {
    const blank = { reason: null, detail: null, endpointVersion: endpoint.version, dispatches: [] };
    const subscription = this.subscriptionOf(event, endpoint);
    if (subscription !== 'subscribed') return { decision: subscription, ...blank };

    const { header } = event;
    const nowMs = Date.now();
    const { rules } = adapterOf(endpoint.settings.kind);
    const { suppressed, consent } = decideEligibility(header, endpoint, rules, this.subjects.standingOf(header), nowMs);
    if (suppressed) return { decision: 'suppressed', ...blank, reason: suppressed, consent };
    try {
      const dispatchId = dispatchIdOf(header.id, endpoint.id);
      const request = shownRequestOf({ event: openEvent(this.keyring, event), endpoint, dispatchId, nowMs });
      return { decision: 'would_send', ...blank, consent, request };
    } catch (error) {
      if (!(error instanceof InvalidPayload)) throw error;
      return { decision: 'invalid_payload', ...blank, detail: error.message, consent };
    }
  }

  private subscriptionOf(event: SealedEvent, endpoint: Endpoint) {
    return decideSubscription(event.header, endpoint, lazyPayload(this.keyring, event));
  }
}
