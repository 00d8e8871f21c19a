import { startMalote, startReceiver } from '../support/index.js';
import { replayLike, startReplay } from '../support/replays.js';
import { dispatchCount, eventIdOf, publishMany } from '../support/waiting.js';

const EVENTS = 1500;
let workers, gateways, merchant, receiver, ids;

beforeAll(async () => {
  workers = await startMalote({ roles: ['dispatcher', 'projector', 'scheduler'] });
  gateways = [await workers.startAnother({ roles: ['gateway'] }), await workers.startAnother({ roles: ['gateway'] })];
  merchant = await gateways[0].newMerchant();
  ids = await publishMany(merchant, EVENTS);
  await startReplay(merchant, { filter: {}, dryRun: true });
});
beforeEach(async () => {
  receiver = await startReceiver();
});
afterEach(() => receiver.close());
afterAll(() => workers.close());

const through = (gateway) => gateway.admin.withKey(merchant.key);

/** Starts a replay on the first gateway, which takes its lease before the other looks. */
async function startOnFirst(options = {}) {
  const endpoint = await merchant.newEndpoint(receiver.url);
  gateways[1].signal('SIGSTOP');
  const { id } = await startReplay(merchant, { endpointId: endpoint.id, ...options });
  await receiver.received(100);
  gateways[1].signal('SIGCONT');
  return id;
}

async function expectEachOnce(api, id) {
  await replayLike(api, id, { status: 'completed', matched: EVENTS, queued: EVENTS, delivered: EVENTS });
  await dispatchCount(api, `replayid=${id}`, EVENTS);
  expect(receiver.requests.map(eventIdOf).sort()).toEqual(ids);
}

it('runs once with two gateways', async () => {
  const endpoint = await merchant.newEndpoint(receiver.url);
  const { id } = await startReplay(merchant, { endpointId: endpoint.id, ratePerSecond: 700 });
  await expectEachOnce(through(gateways[1]), id);
});

it('is taken over from a frozen gateway, which adds nothing when it wakes', async () => {
  const id = await startOnFirst({ ratePerSecond: 500 });
  gateways[0].signal('SIGSTOP');
  await receiver.received(receiver.requests.length + 400);
  gateways[0].signal('SIGCONT');
  await expectEachOnce(merchant, id);
});

it('goes on after a kill between appending a page and saving that it did', async () => {
  const id = await startOnFirst({ ratePerSecond: 500 });
  await gateways[0].kill();
  expect(receiver.requests.length).toBeLessThan(EVENTS);
  // A kill seldom lands there by itself, so the saved place is put back to how it stood before the first page's end.
  const place = { processed: 0, queued: 0, page: { atMs: Date.now(), through: ids[49] } };
  await workers.query('UPDATE replays SET place = $2 WHERE id = $1', [id, place]);
  await expectEachOnce(through(gateways[1]), id);
});
