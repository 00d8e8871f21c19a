import type { Log } from '#log/log.js';
import type { Merchant } from '../stack/api.js';
import { type Connections, MAX_CONNECTIONS, statusOf } from './connections.js';

const BATCH_EVENTS = 250;
const BATCH_BYTES = 2 * 1024 * 1024;
const BATCH_CALLS = 8;

/** One of the ways into Malote. */
export interface Inlet {
  eventsPerCall(eventBytes: number): number;
  /** How many calls a flood keeps under way. */
  concurrency: number;
  /** `events` are JSON objects, the first numbered `serial`. Says whether they were accepted. */
  send(merchant: Merchant, events: string[], serial: number): Promise<boolean>;
}

/** Overload and outage are measured. Any other refusal means that the case is wrong. */
function isAccepted(response: string): boolean {
  const status = statusOf(response);
  if (status === 202) return true;
  if ([0, 429, 503].includes(status)) return false;
  throw new Error(`Publishing was answered:\n${response}`);
}

const inBulk = {
  eventsPerCall: (eventBytes: number) => Math.min(BATCH_EVENTS, Math.ceil(BATCH_BYTES / eventBytes)),
  concurrency: BATCH_CALLS,
};

export const oneByOne = (connections: Connections, headerLinesOf?: (serial: number) => string): Inlet => ({
  eventsPerCall: () => 1,
  concurrency: MAX_CONNECTIONS,
  send: ({ apiKey }, [event], serial) =>
    connections.post('/v1/webhooks/events', apiKey, event!, headerLinesOf?.(serial)).then(isAccepted),
});

export const inBatches = (connections: Connections): Inlet => ({
  ...inBulk,
  send: ({ apiKey }, events) =>
    connections.post('/v1/webhooks/events/batch', apiKey, `{"events":[${events.join()}]}`).then(isAccepted),
});

export function throughKafka(log: Log): Inlet {
  const appender = log.appender({ giveUpAfterMs: 30_000 });
  return {
    ...inBulk,
    async send({ merchantId }, events) {
      const records = events.map((event) => `{"merchantId":"${merchantId}",${event.slice(1)}`);
      await Promise.all(records.map((record) => appender.append(log.topics.ingest, record)));
      return true;
    },
  };
}
