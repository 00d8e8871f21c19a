import fc from 'fast-check';
import { derivedId } from '#domain/ids.js';
import { planPage } from './commands.js';

const [older, other, newer] = [1, 2, 9000].map((atMs) => derivedId('wbe', atMs, 0, 'endpoint'));
const all = [older, other, newer];
const candidate = (fields = {}, number = 0) => ({
  id: derivedId('wbh', 5000, number, 'event'),
  event: {},
  barred: [],
  ...fields,
});
const plan = (candidates: any[], { endpointIds, room = Infinity }: any = {}) =>
  planPage(candidates, {
    replay: { id: 'rpl_1', selection: { events: {} as any, endpointIds } },
    atMs: 10_000,
    room,
    subscribersOf: (_event, ids = all as string[]) => ids.map((id) => ({ id }) as any),
  });
const targets = (fields: object, options?: object) => plan([candidate(fields)], options).commands[0]?.endpointIds;

describe('a page of a replay', () => {
  it('goes to an endpoint newer than the event only when that is named', () => {
    expect(targets({})).toEqual([older, other]);
    expect(targets({}, { endpointIds: [newer] })).toEqual([newer]);
  });

  it('by status goes only where the event has that status', () => {
    expect(targets({ withStatus: [other, newer] })).toEqual([other, newer]);
    expect(targets({ withStatus: [other] }, { endpointIds: [older] })).toBeUndefined();
  });

  it('skips barred endpoints and erased events', () => {
    expect(targets({ barred: [older] })).toEqual([other]);
    expect(plan([candidate({ event: undefined })])).toEqual({ commands: [], dispatches: 0, events: 1 });
  });

  it('stops when its room is used', () => {
    const candidates = [0, 1, 2, 3].map((number) => candidate({}, number));
    expect(plan(candidates, { room: 3 })).toMatchObject({ dispatches: 4, events: 2 });
  });

  it('gives its commands the same ids, in order, whichever of them were sent before', () => {
    const idsOf = (sent: boolean[]) =>
      plan(sent.map((isSent, n) => candidate({ barred: isSent ? all : [] }, n))).commands.map(({ id }) => id);
    const holds = (sent: boolean[]) => {
      const first = idsOf(sent.map(() => false));
      expect(first).toEqual([...new Set(first)].sort());
      expect(idsOf(sent)).toEqual(first.filter((_id, n) => !sent[n]));
    };
    fc.assert(fc.property(fc.array(fc.boolean()), holds), { seed: 1 });
  });
});
