import fc from 'fast-check';
import { Progress } from './progress.js';

it('hands each owner exactly the parts that no owner before it finished', () => {
  const partCounts = fc.array(fc.integer({ min: 1, max: 30 }), { maxLength: 40 });
  const owners = fc.array(fc.record({ reads: fc.nat(40), finishes: fc.func(fc.boolean()) }), { maxLength: 4 });
  fc.assert(
    fc.property(partCounts, owners, (counts, plans) => {
      const finished = [];
      let checkpoint = { nextOffset: 0, unfinished: [] };
      for (const { reads, finishes } of [...plans, { reads: Infinity, finishes: () => true }]) {
        const progress = new Progress(checkpoint);
        const end = Math.min(counts.length, progress.firstUnfinished + reads);
        for (let offset = progress.firstUnfinished; offset < end; offset++) {
          if (!progress.needsHandling(offset)) continue;
          const mask = progress.hold(offset, counts[offset]);
          for (let part = 0; part < counts[offset]; part++) {
            if (!(mask & (1 << part)) || !finishes(offset, part)) continue;
            progress.finish(offset, part);
            finished.push(`${offset}.${part}`);
          }
        }
        progress.advance(end);
        checkpoint = JSON.parse(JSON.stringify(progress.checkpoint()));
      }
      const all = counts.flatMap((count, offset) => Array.from({ length: count }, (_, part) => `${offset}.${part}`));
      expect(finished.toSorted()).toEqual(all.toSorted());
      expect(checkpoint).toEqual({ nextOffset: counts.length, unfinished: [] });
    }),
    { seed: 4 },
  );
});

it('forgets the parts that an earlier owner left of a record that is handled anew', () => {
  const progress = new Progress({ nextOffset: 2, unfinished: [[0, 2, 0b10]] });
  for (const offset of [0, 1]) progress.holdPart(offset, 0);
  progress.holdPart(1, 1);
  for (const offset of [0, 1]) progress.finish(offset, 0);
  expect(progress.checkpoint()).toEqual({ nextOffset: 2, unfinished: [[1, 1, 0b10]] });
});

it("trusts Kafka's offset where it is ahead of the checkpoint", () => {
  const progress = new Progress({ nextOffset: 10, unfinished: [[2, 6, 1]] }, 6);
  expect(progress.checkpoint()).toEqual({ nextOffset: 10, unfinished: [[6, 2, 1]] });
});
