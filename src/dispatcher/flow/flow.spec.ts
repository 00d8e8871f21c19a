import fc from 'fast-check';
import { Breaker } from './breaker.js';
import { Pace } from './pace.js';
import { Turns } from './turns.js';

describe('a breaker', () => {
  function failedBy(dispatchIds) {
    const breaker = new Breaker();
    for (const id of dispatchIds) breaker.failed(id, 1000, 1000);
    return breaker;
  }

  it('stays closed however often one event fails', () => {
    expect(failedBy('aaaaaaaaaaaaaaaaaaaa').openIfDue(60_000)).toBe(false);
  });

  it('opens when ten have failed for three seconds, and then lets one probe through at a time', () => {
    const breaker = failedBy('abcdefghij');
    expect([3999, 4000].map((nowMs) => breaker.openIfDue(nowMs))).toEqual([false, true]);
    expect([4999, 5000].map((nowMs) => breaker.limit(nowMs))).toEqual([0, 1]);
    expect(breaker.answered()).toBe(true);
    expect(breaker.limit(5001)).toBe(Infinity);
  });

  it('gives work up only when a probe has failed after its schedule would have ended', () => {
    const breaker = failedBy('abcdefghij');
    breaker.openIfDue(4000);
    expect(breaker.hopelessDueByMs(10_000)).toBe(-Infinity);
    breaker.failed('k', 12_000, 12_001);
    expect(breaker.hopelessDueByMs(10_000)).toBe(-Infinity);
    breaker.failed('l', 15_000, 15_001);
    expect(breaker.hopelessDueByMs(10_000)).toBe(5000);
    breaker.restartClock(15_500);
    expect(breaker.hopelessDueByMs(10_000)).toBe(-Infinity);
  });

  it("does not take Malote's own absence for the endpoint's", () => {
    const breaker = new Breaker({ failingSinceMs: 0 });
    for (const dispatchId of 'abcdefghij') breaker.failed(dispatchId, 60_000, 60_001);
    breaker.openIfDue(60_001);
    expect(breaker.hopelessDueByMs(10_000)).toBe(-Infinity);
  });

  it('gives nothing up for a refused token', () => {
    const breaker = failedBy('abcdefghij');
    breaker.rejected(2000);
    expect(breaker.hopelessDueByMs(0)).toBe(-Infinity);
  });
});

describe('a pace', () => {
  it('never lets more than the rate start within a second, however late the timers fire', () => {
    fc.assert(
      fc.property(
        fc.integer({ min: 1, max: 3000 }),
        fc.infiniteStream(fc.oneof(fc.nat(3), fc.nat(60))),
        (rate, delays) => {
          const pace = new Pace(0);
          const starts = [];
          for (let nowMs = 0; nowMs < 4000; nowMs += 1 + delays.next().value) {
            for (; pace.nextStartMs(rate) <= nowMs; starts.push(nowMs)) pace.started(rate, nowMs);
          }
          return starts.length > 0 && starts.every((atMs, n) => n < rate || atMs - starts[n - rate] >= 1000);
        },
      ),
      { seed: 8, numRuns: 60 },
    );
  });

  it('backs off once for a burst of 429s, and further for the next', () => {
    const pace = new Pace(0);
    for (let n = 0; n < 64; n++) pace.throttled(0, 100, 110);
    expect([pace.nextStartMs(undefined), pace.concurrency]).toEqual([1110, 1]);
    pace.throttled(0, 1110, 1120);
    expect(pace.nextStartMs(undefined)).toBe(3120);
  });
});

it('gives a merchant with one lane as many turns as a merchant with three', async () => {
  const turns = new Turns();
  const taken = [];
  for (const name of ['a1', 'a2', 'a3', 'b1']) {
    turns.ask({ merchantId: name[0], isInLine: false, takeTurn: () => taken.length < 8 && taken.push(name) > 0 });
  }
  await new Promise(setImmediate);
  expect(taken).toEqual(['a1', 'b1', 'a2', 'b1', 'a3', 'b1', 'a1', 'b1']);
});
