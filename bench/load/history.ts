import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Cause, Outcome } from '#domain/dispatch.js';
import type { Endpoint } from '#domain/endpoint.js';
import type { EventHeader, SealedEvent } from '#domain/event.js';
import { dispatchAttempted, dispatchOutcome, eventRouted, targetOf } from '#domain/facts.js';
import { dispatchIdOf, newId, timeOf } from '#domain/ids.js';
import { encodeEvent } from '#domain/records.js';
import { DAY_MS } from '#domain/time.js';
import { sealEvent } from '#runtime/event-sealing.js';
import { writing } from '#store/read-model/transactions.js';
import { findEndpoint } from '#store/settings/endpoint-rows.js';
import type { Core } from '../../src/core/core.js';
import { Changes } from '../../src/projector/changes.js';
import { compactRollups } from '../../src/projector/compaction.js';
import { writeChanges } from '../../src/projector/write.js';
import type { Bench } from '../bench.js';
import type { Merchant } from '../stack/api.js';
import { payloads } from './payloads.js';

const DAYS = 30;
const BATCH_EVENTS = 10_000;
const SUB_ACCOUNTS = 50;
const PAYLOAD_BYTES = 300;
const TYPES = [
  'order.paid',
  'order.paid',
  'order.paid',
  'order.created',
  'order.shipped',
  'invoice.sent',
  'refund.made',
];
/** One in this many of the main merchant's events is the rare kind: of type `audit.flagged`, tagged `vip`, and resent. */
const RARE = 50_000;
const PUBLISH: Cause = { trigger: 'publish' };

interface Account extends Merchant {
  platformId?: string;
  endpoints: Endpoint[];
}

export interface History {
  /** Has half of the events. Its first endpoint gets all of them, its second a tenth, its third the rare ones. */
  main: Account;
  /** Its sub-accounts have the other half. */
  platform: Merchant;
  replayId: string;
  /** Some of the main merchant's events, spread over the month. */
  samples: EventHeader[];
}

/** The answers that a dispatch gets, and its ending. Most are delivered at once. */
function storyOf(luck: number, atMs: number): [answers: number[], ending: Outcome] {
  const retry = { attemptsMade: 1, retriesUsed: 1, waitingSinceMs: atMs, dueAtMs: atMs + DAY_MS };
  if (luck < 0.96) return [[200], { status: 'delivered' }];
  if (luck < 0.98) return [[503, 200], { status: 'delivered' }];
  if (luck < 0.99) return [[], { status: 'suppressed', reason: 'consent_missing' }];
  if (luck < 0.9998) return [[500, 500, 500], { status: 'dead_letter', reason: 'attempts_exhausted' }];
  return luck < 0.9999 ? [[410], { status: 'dead_letter', reason: 'gone' }] : [[429], { status: 'retry_wait', retry }];
}

function route(changes: Changes, event: EventHeader, causeId: string, cause: Cause, endpoints: Endpoint[]): void {
  let atMs = timeOf(causeId);
  const subjects = endpoints.map((endpoint) => ({
    event,
    cause,
    endpoint,
    dispatchId: dispatchIdOf(causeId, endpoint.id),
  }));
  const targets = subjects.map(({ dispatchId, endpoint }) => targetOf(dispatchId, endpoint));
  changes.addFact(eventRouted(causeId, event, cause, targets, atMs));
  for (const subject of subjects) {
    const [answers, ending] = storyOf(Math.random(), atMs);
    answers.forEach((statusCode, place) => {
      const durationMs = Math.round(15 / (Math.random() + 0.01));
      changes.addFact(dispatchAttempted(subject, place + 1, { startedAtMs: atMs, durationMs, statusCode }, String));
      atMs += durationMs;
    });
    changes.addFact(dispatchOutcome(subject, answers.length || null, ending, undefined, atMs));
  }
}

function addEvent(
  changes: Changes,
  history: History,
  account: Account,
  model: SealedEvent,
  n: number,
  atMs: number,
): void {
  const isRare = n % (RARE * 2) === 0;
  const type = isRare ? 'audit.flagged' : TYPES[n % TYPES.length]!;
  const header: EventHeader = {
    id: newId('wbh', atMs),
    merchantId: account.merchantId,
    platformId: account.platformId,
    type,
    payloadHash: model.header.payloadHash,
    settingsRevision: 0,
    resource: type.slice(0, type.indexOf('.')),
    resourceId: `res_${n >> 3}`,
    tags: isRare ? ['vip'] : n % 10 < 2 ? ['eu'] : undefined,
    idempotencyKey: n % 8 < 2 ? `key-${n}` : undefined,
  };
  changes.addEvent({ header, record: encodeEvent({ header, sealedData: model.sealedData }) });
  route(changes, header, header.id, PUBLISH, account.endpoints.slice(0, isRare ? 3 : n % 20 === 0 ? 2 : 1));
  const again = (cause: Cause) =>
    route(changes, header, newId('cmd', atMs + 60_000), cause, account.endpoints.slice(0, 1));
  if (isRare) again({ trigger: 'resend', requestId: `request-${n}` });
  else if (n % 200 === 0) again({ trigger: 'replay', replayId: history.replayId });
  if (n % 1000 === 0) history.samples.push(header);
}

async function newAccount(bench: Bench, core: Core, names: string[], platform?: Merchant): Promise<Account> {
  const merchant = await (platform ? bench.api(platform) : bench.stack.admin).newMerchant();
  const endpoints: Endpoint[] = [];
  for (const name of names) {
    const body = { endpoint: `http://127.0.0.1/${name}`, events: ['*'], paused: true };
    const { id } = await bench.api(merchant).json<{ id: string }>('POST', '/v1/webhooks/endpoints', body);
    endpoints.push((await findEndpoint(core.database.manager, core.keyring, id))!);
  }
  return { ...merchant, platformId: platform?.merchantId, endpoints };
}

/** Writes a month of history through the projector's own fold, straight into Postgres. Its endpoints are paused. */
export async function seedHistory(bench: Bench, count: number): Promise<History> {
  const core = await bench.stack.openCore();
  const { database, keyring, config } = core;
  const platform = await bench.stack.admin.newMerchant();
  const main = await newAccount(bench, core, ['orders', 'warehouse', 'audit']);
  const others = await bench.times('making merchants', SUB_ACCOUNTS, () => newAccount(bench, core, ['shop'], platform));
  const history: History = { main, platform, replayId: newId('rpl'), samples: [] };
  const data = Buffer.from(payloads('compressible', PAYLOAD_BYTES)(0));
  const model = sealEvent(keyring, { id: '', merchantId: '', type: '', settingsRevision: 0, data });

  const startMs = Date.now() - DAYS * DAY_MS;
  let written: Promise<unknown> = Promise.resolve();
  for (let first = 0; first < count; first += BATCH_EVENTS) {
    bench.signal.throwIfAborted();
    bench.doing(`seeding, ${first} of ${count} events`);
    const changes = new Changes();
    for (let n = first; n < Math.min(count, first + BATCH_EVENTS); n++) {
      const account = n % 2 === 0 ? main : others[(n >> 1) % SUB_ACCOUNTS]!;
      addEvent(changes, history, account, model, n, startMs + Math.floor((n / count) * (DAYS * DAY_MS - 120_000)));
      // Lets the write of the batch before go on.
      if (n % 100 === 0) await nextTurn();
    }
    await written;
    written = writing(database, (client) => writeChanges(client, [...changes.byEvent.values()], config.retentionMs));
  }
  await written;
  // In a real month both would have run all along.
  bench.doing('summing roll-ups and vacuuming');
  while (await writing(database, compactRollups));
  await database.query('VACUUM ANALYZE');
  return history;
}
