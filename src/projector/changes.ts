import type { EventHeader } from '#domain/event.js';
import { isFinal } from '#domain/event-status.js';
import type { Fact } from '#domain/facts.js';
import type { DispatchRow } from '#store/read-model/dispatch.entity.js';
import { dispatchFrom, mergeDispatch } from './dispatch-fold.js';

/** A record of the events topic, with its header read. */
export interface Accepted {
  header: EventHeader;
  record: Buffer;
}

/** What some records say of one event. */
export class EventChange {
  accepted?: Accepted;
  isRouted = false;
  /** By a resend or a replay, which no record of the event follows. */
  isRoutedAgain = false;
  subjectKey?: string;
  readonly dispatches = new Map<string, DispatchRow>();

  constructor(
    readonly id: string,
    readonly merchantId: string,
    readonly platformId: string | undefined,
  ) {}

  /** Whether more is unlikely to come soon. */
  get isSettled(): boolean {
    if (!this.isRoutedAgain && (!this.accepted || !this.isRouted)) return false;
    for (const { status } of this.dispatches.values()) if (!isFinal(status)) return false;
    return true;
  }
}

/** Folds records in memory, into one change for each event, oldest first. */
export class Changes {
  readonly byEvent = new Map<string, EventChange>();

  addEvent(accepted: Accepted): EventChange {
    const { id, merchantId, platformId, subjectKey } = accepted.header;
    const change = this.changeOf(id, merchantId, platformId);
    // An event appended twice was sealed twice. Either copy would do, as long as it is always the same one.
    if (!change.accepted || accepted.record.compare(change.accepted.record) < 0) change.accepted = accepted;
    change.subjectKey ??= subjectKey;
    return change;
  }

  addFact(fact: Fact): EventChange {
    const change = this.changeOf(fact.eventId, fact.merchantId, fact.platformId);
    const atMs = Date.parse(fact.at);
    if (fact.type === 'EventRouted') change.isRouted = true;
    if (fact.type === 'EventRouted' && (fact.requestId ?? fact.replayId)) change.isRoutedAgain = true;
    if (fact.type === 'DispatchAttempted') change.subjectKey ??= fact.subjectKey;
    for (const target of fact.type === 'EventRouted' ? fact.dispatches : [fact]) {
      const dispatch = dispatchFrom(fact, target, atMs);
      const known = change.dispatches.get(dispatch.id);
      if (known) mergeDispatch(known, dispatch);
      else change.dispatches.set(dispatch.id, dispatch);
    }
    return change;
  }

  private changeOf(id: string, merchantId: string, platformId: string | undefined): EventChange {
    let change = this.byEvent.get(id);
    if (!change) this.byEvent.set(id, (change = new EventChange(id, merchantId, platformId)));
    return change;
  }
}
