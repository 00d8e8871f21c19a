import fc from 'fast-check';
import { dispatchIdOf, newId } from './ids.js';
import { decideOutcome, jitterOf, remainingScheduleMs } from './outcome.js';

const fresh = { id: dispatchIdOf(newId('wbh'), 'wbe_1'), endpointId: 'wbe_1' };
const retried = { ...fresh, retry: { attemptsMade: 1, retriesUsed: 1, waitingSinceMs: 0, dueAtMs: 0 } };

describe('an endpoint allowed one retry, after five seconds', () => {
  const decide = (dispatch, verdict) => decideOutcome(dispatch, verdict, [5], 1000);

  it('waits those seconds, with jitter', () => {
    const dueAtMs = 1000 + Math.ceil(5000 * jitterOf(fresh.id, 1));
    expect(decide(fresh, { kind: 'retry' })).toEqual({
      status: 'retry_wait',
      retry: { attemptsMade: 1, retriesUsed: 1, waitingSinceMs: 1000, dueAtMs },
    });
  });

  it('waits as long as the receiver asks when that is longer, up to a day', () => {
    expect(decide(fresh, { kind: 'throttled', retryAfterMs: 9000 }).retry.dueAtMs).toBe(10_000);
    expect(decide(fresh, { kind: 'throttled', retryAfterMs: 1e12 }).retry.dueAtMs).toBe(86_401_000);
  });

  it('gives up after the second failure', () => {
    expect(decide(retried, { kind: 'retry' })).toEqual({ status: 'dead_letter', reason: 'attempts_exhausted' });
  });

  it('uses up nothing when the token is refused', () => {
    expect(decide(retried, { kind: 'credentials' }).retry).toMatchObject({ attemptsMade: 2, retriesUsed: 1 });
  });

  it('does not retry a permanent refusal', () => {
    expect(decide(fresh, { kind: 'permanent', reason: 'gone' })).toEqual({ status: 'dead_letter', reason: 'gone' });
  });
});

it('spreads jitter over ±20%', () => {
  const jitters = fc
    .sample(fc.tuple(fc.uuid(), fc.nat(30)), { seed: 1, numRuns: 2000 })
    .map(([seed, attempt]) => jitterOf(dispatchIdOf('wbh_0', seed), attempt));
  expect(Math.min(...jitters)).toBeCloseTo(0.8, 2);
  expect(Math.max(...jitters)).toBeCloseTo(1.2, 2);
});

it('adds up what is left of a schedule', () => {
  expect([0, 1, 2, 3].map((used) => remainingScheduleMs([0.5, 2], used))).toEqual([2500, 2000, 0, 0]);
});
