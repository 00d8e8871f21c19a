import { Injectable } from '@nestjs/common';
import type { Attempt, ConsentCheck, Outcome } from '#domain/dispatch.js';
import type { Endpoint } from '#domain/endpoint.js';
import { dispatchAttempted, dispatchOutcome } from '#domain/facts.js';
import { timeOf } from '#domain/ids.js';
import { Keyring } from '#runtime/keyring.js';
import { logger } from '#runtime/logger.js';
import { metrics } from '../metrics.js';
import { Outbox } from '../outbox.js';
import { Alerts } from './alerts.js';
import type { Work } from './work.js';

/** What became of work, with the request that decided it if there was one. */
export interface Conclusion {
  endpoint: Endpoint;
  outcome: Outcome;
  attempt?: Attempt;
  consent?: ConsentCheck;
}

/** Turns a conclusion into facts, metrics and, for a failed attempt, a log line. */
@Injectable()
export class Recorder {
  constructor(
    private readonly outbox: Outbox,
    private readonly keyring: Keyring,
    private readonly alerts: Alerts,
  ) {}

  /** Resolves when the facts are durable. */
  record(work: Work, { endpoint, outcome, attempt, consent }: Conclusion): Promise<void> {
    const { cause, event } = work.parcel;
    const subject = { event: event.header, cause, dispatchId: work.dispatch.id, endpoint };
    const number = work.attemptsMade + 1;
    const nowMs = Date.now();
    const fact = dispatchOutcome(subject, attempt ? number : null, outcome, consent, nowMs);
    metrics.outcomes.inc({ kind: fact.kind, status: fact.status, reason: fact.reason ?? '' });

    // Appends made in one turn share one request, so the last one's promise stands for them all.
    if (attempt) {
      void this.outbox.record(dispatchAttempted(subject, number, attempt, this.seal));
      metrics.attemptSeconds.observe(attempt.durationMs / 1000);
    }
    if (outcome.status === 'delivered') metrics.deliverySeconds.observe((nowMs - timeOf(subject.dispatchId)) / 1000);
    else if (attempt) {
      const { merchantId, endpointId, eventId, dispatchId, kind, status, reason, nextAttemptAt } = fact;
      const { statusCode, error, durationMs } = attempt;
      logger.warn(
        {
          merchantId,
          endpointId,
          eventId,
          dispatchId,
          kind,
          attempt: number,
          statusCode,
          error,
          durationMs,
          status,
          reason,
          nextAttemptAt,
        },
        'attempt failed',
      );
    }
    if (fact.reason === 'attempts_exhausted') this.alerts.exhausted(subject, attempt ? number : work.attemptsMade);
    return this.outbox.record(fact);
  }

  private readonly seal = (plain: Buffer): string => this.keyring.seal(plain).toString('base64');
}
