import { Injectable } from '@nestjs/common';
import type { Merchant } from '#domain/account.js';
import { DEFAULT_SCHEMA_VERSION, orderKeyOf, type SealedEvent } from '#domain/event.js';
import { newId } from '#domain/ids.js';
import { encodeEvent } from '#domain/records.js';
import { invalid, Refusal } from '#domain/refusal.js';
import { Appender } from '#log/appender.js';
import { Log } from '#log/log.js';
import { sealEvent } from '#runtime/event-sealing.js';
import { Keyring } from '#runtime/keyring.js';
import { AccountCache } from '#store/accounts/account-cache.js';
import type { Claim } from '#store/idempotency/claims.js';
import { Settings } from '#store/settings/settings.js';
import { SchemaEnforcer } from '../catalogue/schema-enforcer.js';
import { fieldPath } from '../http/json-body.js';
import { claimOf, Idempotency } from './idempotency.js';
import type { Submission } from './read-events.js';

/** An event that has passed every check. */
export interface Prepared {
  event: SealedEvent;
  claim?: Claim;
  path: string;
}

const kafkaIsAway = (): Refusal =>
  new Refusal('unavailable', 'Kafka did not confirm the event. It may be stored: retry with an idempotency key.');

function conflictOf({ path }: Prepared): Refusal {
  const field = fieldPath(path, 'idempotencyKey');
  const message = `${field} was already used with another body`;
  return new Refusal('idempotencyConflict', message, { params: [{ [field]: message }] });
}

/** Every event enters the log through here. */
@Injectable()
export class Publisher {
  constructor(
    private readonly log: Log,
    private readonly appender: Appender,
    private readonly keyring: Keyring,
    private readonly settings: Settings,
    private readonly accounts: AccountCache,
    private readonly schemas: SchemaEnforcer,
    private readonly idempotency: Idempotency,
  ) {}

  /** A sub-account may have been made a moment ago, through another gateway. Gives nothing to wait for, if it can. */
  learnMerchantsOf(submissions: Submission[]): Promise<void> | undefined {
    const isUnknown = ({ fields }: Submission) => fields.merchantId && !this.accounts.merchant(fields.merchantId);
    return submissions.some(isUnknown) ? this.settings.refresh() : undefined;
  }

  prepare(caller: Merchant, submission: Submission, id = newId('wbh')): Prepared {
    const { fields, data, occurredAtMs, path } = submission;
    const merchant = fields.merchantId === undefined ? caller : this.accounts.within(caller, fields.merchantId);
    if (!merchant) throw invalid(fieldPath(path, 'merchantId'), 'must name this merchant or one of its sub-accounts');
    this.schemas.check(merchant, submission);

    const event = sealEvent(this.keyring, {
      id,
      merchantId: merchant.id,
      platformId: merchant.platformId,
      settingsRevision: this.settings.revision,
      type: fields.type,
      data,
      resource: fields.resource,
      resourceId: fields.resourceId,
      tags: fields.tags,
      occurredAtMs,
      schemaVersion: fields.schemaVersion === DEFAULT_SCHEMA_VERSION ? undefined : fields.schemaVersion,
      idempotencyKey: fields.idempotencyKey,
      subjectId: fields.subjectId,
      consent: fields.consent,
      attribution: fields.attribution,
    });
    const claim = fields.idempotencyKey === undefined ? undefined : claimOf(event.header, fields.attribution);
    return { event, claim, path };
  }

  /** Gives the events' ids once all are durable. One idempotency conflict refuses them all. */
  async publishAll(events: Prepared[]): Promise<string[]> {
    if (!events.some(({ claim }) => claim)) {
      await this.append(events.map(({ event }) => event));
      return events.map(({ event }) => event.header.id);
    }
    const results = await this.publishClaimed(events, true);
    const refusal = results.find((result) => result instanceof Refusal);
    if (refusal) throw refusal;
    return results as string[];
  }

  /** Like `publishAll`, but a conflict takes the place of its own event's id, and the others go on. */
  publishEach(events: Prepared[]): Promise<(string | Refusal)[]> {
    return events.some(({ claim }) => claim) ? this.publishClaimed(events, false) : this.publishAll(events);
  }

  /** Resolves when the events are durable, in the order given. */
  async append(events: SealedEvent[]): Promise<void> {
    let stored: Promise<void> | undefined;
    // Appends made in one turn share a promise.
    for (const event of events) {
      stored = this.appender.append(this.log.topics.events, encodeEvent(event), orderKeyOf(event.header));
    }
    try {
      await stored;
    } catch {
      throw kafkaIsAway();
    }
  }

  private async publishClaimed(events: Prepared[], allOrNothing: boolean): Promise<(string | Refusal)[]> {
    // A key may come twice among the events; the first to carry it makes the claim.
    const claims: Claim[] = [];
    const positions = new Map<string, number>();
    for (const { claim } of events)
      if (claim && !positions.has(claim.name)) positions.set(claim.name, claims.push(claim) - 1);
    const positionOf = ({ name }: Claim) => positions.get(name)!;
    const contradicts = ({ claim }: Prepared) => claim && claim.bodyHash !== claims[positionOf(claim)]!.bodyHash;
    if (allOrNothing && events.some(contradicts)) throw conflictOf(events.find(contradicts)!);

    const outcomes = await this.idempotency.run(claims, allOrNothing, (decided) =>
      this.append(
        events.flatMap(({ event, claim }) => {
          if (!claim) return event;
          const outcome = decided[positionOf(claim)]!;
          if (outcome.status !== 'leased' || claims[positionOf(claim)] !== claim) return [];
          event.header.id = outcome.eventId;
          return event;
        }),
      ),
    );
    return events.map((prepared) => {
      const outcome = prepared.claim && outcomes[positionOf(prepared.claim)]!;
      if (outcome?.status === 'conflict' || contradicts(prepared)) return conflictOf(prepared);
      return outcome && 'eventId' in outcome ? outcome.eventId : prepared.event.header.id;
    });
  }
}
