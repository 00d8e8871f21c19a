import fc from 'fast-check';
import { WaitingRoom } from './waiting-room.js';

const work = (position, trigger, orderKey = undefined) => ({
  position,
  orderKey,
  wasParked: false,
  parcel: { cause: { trigger } },
});

function drain(room) {
  const taken = [];
  for (let next = room.take(); next; next = room.take()) {
    taken.push(next);
    room.finish(next);
  }
  return taken;
}

it('serves a ping, then live work, then replays', () => {
  const room = new WaitingRoom(() => {});
  ['replay', 'publish', 'resend', 'test'].forEach((trigger, n) => room.add(work(n, trigger), 0));
  expect(drain(room).map(({ position }) => position)).toEqual([3, 1, 2, 0]);
});

it('lets work that was parked take turns with live work, and sheds it last', () => {
  const room = new WaitingRoom(() => {});
  for (const n of [0, 1, 2, 3]) room.add(work(n, 'publish'), 0);
  for (const n of [4, 5]) room.add({ ...work(n, 'publish'), wasParked: true }, 0);
  expect(room.stock).toBe(2);
  expect(room.shrinkTo(5).map(({ position }) => position)).toEqual([3]);
  expect(drain(room).map(({ position }) => position)).toEqual([0, 4, 1, 5, 2]);
});

it("sheds only the youngest of each key's work, in order, and loses none", () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom('a', 'b', 'c', undefined), { maxLength: 30 }), fc.nat(30), (keys, size) => {
      const room = new WaitingRoom(() => {});
      const works = keys.map((key, n) => work(n, 'publish', key));
      for (const added of works) room.add(added, 0);
      const shed = room.shrinkTo(size);
      expect(room.size).toBe(Math.min(size, works.length));
      const all = [...drain(room), ...shed];
      expect(all).toHaveLength(works.length);
      for (const key of 'abc')
        expect(all.filter(({ orderKey }) => orderKey === key)).toEqual(
          works.filter(({ orderKey }) => orderKey === key),
        );
    }),
    { seed: 9, numRuns: 300 },
  );
});
