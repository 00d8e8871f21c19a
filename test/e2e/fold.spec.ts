import fc from 'fast-check';
import { dispatchAttempted, dispatchOutcome, eventRouted, targetOf } from '#domain/facts.js';
import { derivedId, dispatchIdOf, newId } from '#domain/ids.js';
import { encodeEvent } from '#domain/records.js';
import { DAY_MS } from '#domain/time.js';
import { openDatabase } from '#store/database.js';
import { backlogsOf, replayCountsOf } from '#store/read-model/backlog.js';
import { EventSearch } from '#store/read-model/find-events.js';
import { READ_MODEL_TABLES } from '#store/read-model/schema.js';
import { reading, writing } from '#store/read-model/transactions.js';
import { Changes } from '../../src/projector/changes.js';
import { compactRollups } from '../../src/projector/compaction.js';
import { decodeAccepted, decodeFact } from '../../src/projector/decoders.js';
import { purgeErased } from '../../src/projector/erasure.js';
import { writeChanges } from '../../src/projector/write.js';
import { endpointAt } from '../support/deliveries.js';
import { newEnvironment } from '../support/index.js';
import { readModelRows } from '../support/read-model.js';

const RETENTION_MS = 90 * DAY_MS;
const NOW_MS = Date.now();
const SUBJECT = 'a'.repeat(32);
const [merchantId, platformId, replayId] = [newId('bus'), newId('bus'), newId('rpl')];
const endpoints = [endpointAt('https://a.example/'), endpointAt('https://b.example/')];
const retry = (dueAtMs) => ({ status: 'retry_wait', retry: { dueAtMs } });
const DELIVERED = { status: 'delivered' };
const DEAD = { status: 'dead_letter', reason: 'attempts_exhausted' };
const SUPPRESSED = { status: 'suppressed', reason: 'endpoint_disabled' };

let database;
beforeAll(async () => {
  database = await openDatabase((await newEnvironment()).DATABASE_URL);
  await database.migrate();
});
afterAll(() => database.destroy());

const clear = () => database.query([...READ_MODEL_TABLES, 'subjects'].map((table) => `DELETE FROM ${table}`).join(';'));

async function write(records) {
  const changes = new Changes();
  for (const record of records) {
    if (Buffer.isBuffer(record)) changes.addEvent(decodeAccepted(record));
    else changes.addFact(decodeFact(Buffer.from(JSON.stringify(record))));
  }
  await writing(database, (client) => writeChanges(client, [...changes.byEvent.values()], RETENTION_MS));
}

async function erase() {
  await database.query(`INSERT INTO subjects VALUES ('${SUBJECT}', '${platformId}', '{}', true, now(), 1);
    UPDATE settings_clock SET revision = 1`);
  await writing(database, (client) => purgeErased(client, RETENTION_MS));
}

const headerOf = (n, fields = {}) => ({
  id: derivedId('wbh', NOW_MS - (n + 1) * 4 * DAY_MS, 0, `event ${n}`),
  merchantId,
  platformId,
  type: 'order.paid',
  payloadHash: 'hash',
  ...fields,
});
const recordOf = (header, sealed = 'sealed') => encodeEvent({ header, sealedData: Buffer.from(sealed) });

/** Round 0 is the publish; the later ones are replays. */
function subjectOf(event, round, endpoint) {
  const causeId = round === 0 ? event.id : derivedId('cmd', NOW_MS - DAY_MS + round, 0, event.id);
  const cause = round === 0 ? { trigger: 'publish' } : { trigger: 'replay', replayId };
  return { event, cause, causeId, endpoint, dispatchId: dispatchIdOf(causeId, endpoint.id) };
}
const routed = (subjects, atMs = NOW_MS) => {
  const [{ causeId, event, cause }] = subjects;
  return eventRouted(
    causeId,
    event,
    cause,
    subjects.map((s) => targetOf(s.dispatchId, s.endpoint)),
    atMs,
  );
};

describe('the fold', () => {
  const events = [
    headerOf(0, { subjectKey: SUBJECT, tags: ['a', 'b', 'a'] }),
    headerOf(1, { type: 'nul\0type', resourceId: '語'.repeat(3000), idempotencyKey: '\ud800\0', tags: ['\0'] }),
  ];
  // Few values, so that facts collide: on one dispatch, one attempt number and one millisecond.
  const some = fc.constantFrom;
  const atMs = some(0, 1, 900).map((ms) => NOW_MS + ms);
  const changed = (endpoint, kind) => ({ ...endpoint, displayUrl: `https://${kind}.example/`, settings: { kind } });
  const subject = fc
    .tuple(some(...events), some(0, 0, 1, 2), some(...endpoints), some('webhook', 'webhook', 'meta'))
    .map(([event, round, endpoint, kind]) => subjectOf(event, round, changed(endpoint, kind)));
  const consent = some(
    undefined,
    ...[0, 1].map((ms) => ({
      required: ['\0'],
      stated: {},
      revoked: [],
      decidedAt: new Date(NOW_MS + ms).toISOString(),
    })),
  );
  const ending = some<object>(DELIVERED, DEAD, SUPPRESSED, retry(NOW_MS), retry(NOW_MS + 5), {
    ...DEAD,
    detail: 'a\0',
  });
  const attempt = fc.record({
    startedAtMs: atMs,
    durationMs: some(0, 7, 300),
    statusCode: some(200, 500, null),
    excerpt: some(undefined, Buffer.from('one'), Buffer.from('two')),
  });
  const record = fc.oneof(
    fc.tuple(some(...events), some('sealed once', 'sealed again')).map(([event, sealed]) => recordOf(event, sealed)),
    fc.tuple(subject, atMs).map(([one, at]) => routed([one], at)),
    fc.tuple(subject, some(1, 2), attempt).map((given) => dispatchAttempted(...given, String)),
    fc.tuple(subject, some(null, 1, 2), ending, consent, atMs).map((given) => dispatchOutcome(...given)),
  );
  const story = fc.array(record, { minLength: 8, maxLength: 40, size: 'max' }).chain((records) =>
    fc.record({
      records: fc.constant(records),
      steps: fc.subarray(records).chain((repeats) => {
        const all = [...records, ...repeats, 'erase', 'compact', ...Array(6).fill('write')];
        return fc.shuffledSubarray(all, { minLength: all.length });
      }),
      isErased: fc.boolean(),
    }),
  );
  const finalRows = async () => {
    await writing(database, compactRollups);
    return readModelRows((sql) => database.query(sql));
  };

  it('gives the same rows, roll-ups included, whatever the order, the repeats and the batches', () =>
    fc.assert(
      fc.asyncProperty(story, async ({ records, steps, isErased }) => {
        await clear();
        if (isErased) await erase();
        await write(records);
        const expected = await finalRows();
        expect(expected.events).not.toEqual([]);

        await clear();
        const batch = [];
        for (const step of [...steps, 'write']) {
          if (step === 'write') await write(batch.splice(0));
          else if (step === 'compact') await writing(database, compactRollups);
          else if (step !== 'erase') batch.push(step);
          else if (isErased) await erase();
        }
        expect(await finalRows()).toEqual(expected);
      }),
      { seed: 20260301, numRuns: 40, endOnFailure: true },
    ));

  it('gives the same rows when several writers take the records at once', async () => {
    const [records] = fc.sample(fc.array(record, { minLength: 60, maxLength: 60 }), { seed: 7, numRuns: 1 });
    await clear();
    await write(records);
    const expected = await finalRows();
    await clear();
    await Promise.all([0, 1, 2, 3, 4, 5].map((part) => write(records.slice(part * 10, part * 10 + 15))));
    expect(await finalRows()).toEqual(expected);
  });

  it('ignores what is past the horizon', async () => {
    await clear();
    const old = headerOf(30);
    await write([recordOf(old), routed([subjectOf(old, 1, endpoints[0])])]);
    expect(Object.values(await finalRows()).flat()).toEqual([]);
  });
});

describe("an event's status", () => {
  const event = headerOf(0);
  /** For each endpoint, the outcomes of its dispatches, oldest first. */
  async function given(...outcomes) {
    await clear();
    const facts = outcomes.flatMap((list, place) =>
      list.flatMap((outcome, round) => {
        const subject = subjectOf(event, round, endpoints[place]);
        return [routed([subject]), ...(outcome ? [dispatchOutcome(subject, 1, outcome, undefined, NOW_MS)] : [])];
      }),
    );
    for (const record of [recordOf(event), ...facts]) await write([record]);
  }
  const statusesFor = (endpointIds?) =>
    reading(database, async (client) => {
      const found = [];
      for (const status of ['pending', 'failed', 'delivered', 'suppressed']) {
        const filter = { merchantId, fromMs: 0, toMs: Infinity, statuses: [status], endpointIds };
        if ((await (await EventSearch.of(client, filter)).count()) > 0) found.push(status);
      }
      return found.join();
    });

  it.each([
    ['pending until it is routed', [], 'pending'],
    ['pending while any endpoint waits', [[DEAD], [retry(NOW_MS)]], 'pending'],
    ['failed when any endpoint has a dead letter', [[DELIVERED], [DEAD]], 'failed'],
    ['delivered when the others are suppressed', [[DELIVERED], [SUPPRESSED]], 'delivered'],
    ['delivered once a dead letter is sent again', [[DEAD, DELIVERED]], 'delivered'],
    ['failed when the latest dispatch is', [[DELIVERED, DEAD]], 'failed'],
    ['pending again while it is sent again', [[DELIVERED, undefined]], 'pending'],
    ['delivered although a suppression followed', [[DELIVERED, SUPPRESSED, SUPPRESSED]], 'delivered'],
    ['suppressed when that followed a failure', [[DEAD, SUPPRESSED]], 'suppressed'],
  ])('is %s', async (_, outcomes, status) => {
    await given(...outcomes);
    expect(await statusesFor()).toBe(status);
  });

  it('is judged for the endpoint alone where one is named', async () => {
    await given([DELIVERED], [DEAD]);
    expect([await statusesFor([endpoints[0].id]), await statusesFor([endpoints[1].id])]).toEqual([
      'delivered',
      'failed',
    ]);
  });

  it("goes with each endpoint's backlog, and each replay's counts", async () => {
    await given([retry(NOW_MS), undefined, DEAD], [DELIVERED, DELIVERED]);
    expect([
      ...(
        await backlogsOf(
          database,
          endpoints.map(({ id }) => id),
        )
      ).values(),
    ]).toEqual([2, 0]);
    const counts = (await replayCountsOf(database, [replayId])).get(replayId);
    expect(counts).toEqual({ pending: 1, retry_wait: 0, delivered: 1, dead_letter: 1, suppressed: 0 });
  });
});
