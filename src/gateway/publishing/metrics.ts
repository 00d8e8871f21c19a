import { Counter, Histogram } from 'prom-client';
import type { ErrorCode } from '#runtime/error-envelope.js';

const acceptedCount = new Counter({
  name: 'malote_events_accepted_total',
  help: 'Events accepted, repeats under an idempotency key included',
  labelNames: ['source'],
});

const refusedCount = new Counter({
  name: 'malote_events_refused_total',
  help: 'Publish calls and ingest records refused',
  labelNames: ['source', 'code'],
});

const duration = new Histogram({
  name: 'malote_publish_duration_seconds',
  help: 'From having the events to their being durable',
  labelNames: ['source'],
  buckets: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5],
});

export class PublishMetrics {
  private readonly labels: { source: string };

  constructor(source: 'single' | 'batch' | 'ingest') {
    this.labels = { source };
    acceptedCount.inc(this.labels, 0);
  }

  /** `startedAtMs` is from `performance.now`. */
  accepted(count: number, startedAtMs: number): void {
    acceptedCount.inc(this.labels, count);
    duration.observe(this.labels, (performance.now() - startedAtMs) / 1000);
  }

  refused(code: ErrorCode): void {
    refusedCount.inc({ ...this.labels, code });
  }
}
