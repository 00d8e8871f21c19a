import fc from 'fast-check';
import { DAY_MS } from '#domain/time.js';
import { newSliceAt, sliceAt } from './slices.js';

it('slices never overlap and each holds its moment, however the retention changes', () => {
  const moment = fc.tuple(fc.nat(20 * DAY_MS), fc.constantFrom(3000, 60_000, DAY_MS, 90 * DAY_MS));
  fc.assert(
    fc.property(fc.array(moment, { minLength: 2, maxLength: 30 }), (moments) => {
      const slices = [];
      for (const [ms, retentionMs] of moments) {
        if (!sliceAt(slices, ms)) slices.push(newSliceAt(slices, ms, retentionMs));
        expect(sliceAt(slices, ms)).toBeDefined();
      }
      const edges = slices.sort((a, b) => a.fromMs - b.fromMs).flatMap(({ fromMs, toMs }) => [fromMs, toMs]);
      expect(edges).toEqual(edges.toSorted((a, b) => a - b));
    }),
    { seed: 1 },
  );
});
