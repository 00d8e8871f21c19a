import { ApiError, ConnectionError, MaloteError, TimeoutError, UnexpectedAnswerError } from './errors.js';
import { retryAfterMsOf, retryDelayMs } from './retry.js';

const answered = (statusCode, retryAfterMs?) => new ApiError({ statusCode, message: '' } as any, { retryAfterMs });
const dropped = (code) => new ConnectionError('', { cause: Object.assign(new Error(), { code }) });
const isRetried = (error, isRepeatable) => retryDelayMs(error, isRepeatable, 0, 0) !== undefined;

describe('trying again', () => {
  it.each([
    ['a 429', answered(429), true, true],
    ['a refused connection', dropped('ECONNREFUSED'), true, true],
    ['a 503', answered(503), true, false],
    ["a proxy's 502", new UnexpectedAnswerError('', 502), true, false],
    ['a cut connection', dropped('ECONNRESET'), true, false],
    ['a time-out', new TimeoutError(), true, false],
    ['a 400', answered(400), false, false],
    ['a 409', answered(409), false, false],
    ['a redirect', new UnexpectedAnswerError('', 301), false, false],
    ['a mistake of the caller', new MaloteError(), false, false],
  ])('after %s', (_name, error, ifRepeatable, ifNot) => {
    expect([isRetried(error, true), isRetried(error, false)]).toEqual([ifRepeatable, ifNot]);
  });

  it('backs off up to a ceiling', () => {
    expect([0, 1, 2, 5, 20].map((retries) => retryDelayMs(answered(503), true, retries, 1))).toEqual([
      250, 500, 1000, 8000, 8000,
    ]);
  });

  it('waits at least as long as it is asked to, and gives up rather than wait over a minute', () => {
    expect(retryDelayMs(answered(429, 3000), true, 0, 0)).toBeGreaterThanOrEqual(3000);
    expect(retryDelayMs(answered(429, 61_000), true, 0, 0)).toBeUndefined();
  });

  it.each([
    ['3', 3000],
    ['Thu, 01 Jan 1970 00:00:15 GMT', 5000],
    ['Thu, 01 Jan 1970 00:00:01 GMT', 0],
    ['soon', undefined],
    [null, undefined],
  ])('reads Retry-After: %s', (header, waitMs) => expect(retryAfterMsOf(header, 10_000)).toBe(waitMs));
});
