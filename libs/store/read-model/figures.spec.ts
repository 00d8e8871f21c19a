import fc from 'fast-check';
import { Figures } from './figures.js';

const delivered = (ms) => ({ status: 'delivered', reason: null, responseTime: ms, decidedAfterMs: ms });
const times = fc.array(fc.nat(100_000), { minLength: 1 });

it('gives percentiles within 5% of the true ones, through its encoding', () => {
  fc.assert(
    fc.property(times, fc.constantFrom(0.5, 0.95, 0.99), (all, fraction) => {
      const figures = new Figures();
      all.forEach((ms) => figures.count(delivered(ms), 1));
      const exact = all.sort((a, b) => a - b)[Math.ceil(fraction * all.length) - 1];
      const [given] = Figures.decode(figures.encode()).percentiles('responseTime', [fraction]);
      expect(Math.abs(given - exact)).toBeLessThanOrEqual(Math.max(1, exact * 0.05));
    }),
    { seed: 1 },
  );
});

it('is empty again when all that was counted is taken out', () => {
  const figures = new Figures();
  [1, -1].forEach((weight) => [0, 40, 9000].forEach((ms) => figures.count(delivered(ms), weight)));
  expect(figures.encode()).toHaveLength(0);
  expect(figures.percentiles('deliveryTime', [0.5])).toEqual([null]);
});
