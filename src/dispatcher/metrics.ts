import { Counter, Gauge, Histogram } from 'prom-client';

const SECONDS = [0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 60];

export const metrics = {
  routed: new Counter({ name: 'malote_events_routed_total', help: 'Events, resends and replays routed' }),
  outcomes: new Counter({
    name: 'malote_dispatch_outcomes_total',
    help: 'Outcomes of dispatches',
    labelNames: ['kind', 'status', 'reason'],
  }),
  attemptSeconds: new Histogram({
    name: 'malote_attempt_duration_seconds',
    help: 'Duration of requests to endpoints',
    buckets: SECONDS,
  }),
  deliverySeconds: new Histogram({
    name: 'malote_delivery_latency_seconds',
    help: 'From acceptance to delivery',
    buckets: [...SECONDS, 600, 3600],
  }),
  inFlight: new Gauge({ name: 'malote_requests_in_flight', help: 'Requests to endpoints under way' }),
  inMemory: new Gauge({ name: 'malote_backlog_in_memory', help: 'Dispatches that wait in this process' }),
  parked: new Gauge({
    name: 'malote_backlog_parked',
    help: 'Dispatches that wait in Postgres, for the whole cluster',
    aggregator: 'max',
  }),
  waiting: new Gauge({
    name: 'malote_endpoints_waiting',
    help: 'Endpoints whose work is held back',
    labelNames: ['on'],
  }),
};
