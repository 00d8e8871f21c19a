import fc from 'fast-check';
import { RateLimiter } from './rate-limiter.js';

function refusalAt(limiter: RateLimiter, merchantId: string, nowMs: number) {
  try {
    return limiter.take(merchantId, nowMs);
  } catch (refusal) {
    return refusal;
  }
}

describe('a limit of two calls a minute', () => {
  it('says how long to wait, and holds one merchant alone', () => {
    const limiter = new RateLimiter(2, 60_000, 'calls a minute');
    limiter.take('a', 0);
    limiter.take('a', 0);
    expect(refusalAt(limiter, 'a', 15_000)).toMatchObject({ code: 'rateLimited', details: { retryAfterSeconds: 15 } });
    expect(refusalAt(limiter, 'b', 15_000)).toBeUndefined();
    expect(refusalAt(limiter, 'a', 30_000)).toBeUndefined();
  });

  it('never lets through more than one burst and its rate', () => {
    const property = fc.property(fc.array(fc.nat(300_000), { minLength: 1, size: 'medium' }), (times) => {
      const limiter = new RateLimiter(2, 60_000, 'calls a minute');
      const passed = times.sort((a, b) => a - b).filter((atMs) => !refusalAt(limiter, 'a', atMs));
      expect(passed.length).toBeLessThanOrEqual(2 + (passed.at(-1)! - passed[0]) / 30_000 + 1e-9);
    });
    fc.assert(property, { seed: 1 });
  });
});
