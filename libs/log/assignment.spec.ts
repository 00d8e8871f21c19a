import fc from 'fast-check';
import { assignPartitions } from './assignment.js';
import { nameOf } from './link.js';

it('gives every partition one owner, evenly, and a newcomer moves only what it takes', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 24 }), fc.integer({ min: 1, max: 9 }), (count, memberCount) => {
      const partitions = Array.from({ length: count }, (_, partition) => ({ topic: 'queue', partition }));
      const first = assignPartitions(
        partitions,
        Array.from({ length: memberCount }, (_, n) => ({ memberId: `m${n}`, has: [] })),
      );
      const members = [...first].map(([memberId, given]) => ({ memberId, has: given.map(nameOf) }));
      const second = assignPartitions(partitions, [{ memberId: 'new', has: [] }, ...members]);

      const sizes = [...second.values()].map((given) => given.length);
      expect([...second.values()].flat().map(nameOf).toSorted()).toEqual(partitions.map(nameOf).toSorted());
      expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThanOrEqual(1);
      for (const { memberId, has } of members)
        expect(has).toEqual(expect.arrayContaining(second.get(memberId).map(nameOf)));
    }),
    { seed: 6 },
  );
});
