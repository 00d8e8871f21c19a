import { jest } from '@jest/globals';
import { NameResolver } from './name-resolver.js';

const never = () => new Promise<string[]>(() => {});

describe('the name resolver', () => {
  beforeEach(() => jest.useFakeTimers());
  afterEach(() => jest.useRealTimers());
  const after = async (ms, answer) => (await jest.advanceTimersByTimeAsync(ms), answer);

  it('gives a name that hangs one thread, however many ask', async () => {
    const asked = [];
    const resolver = new NameResolver((name) => (asked.push(name), never()), never);
    for (let n = 0; n < 100; n++) await after(1000, [resolver.resolve('slow.test')]);
    expect(asked).toEqual(['slow.test']);
  });

  it('asks the name servers when every thread is taken, and only then', async () => {
    const asked = [];
    const resolver = new NameResolver(never, async (name) => (asked.push(name), ['192.0.2.1']));
    await after(1000, [resolver.resolve('slow.test'), resolver.resolve('slower.test')]);
    expect(await after(100, resolver.resolve('good.test'))).toEqual(['192.0.2.1']);
    expect(asked).toEqual(['good.test']);
  });

  it('follows a name that moves, and keeps its last answer while the system is slow', async () => {
    const answers = [['192.0.2.1'], ['192.0.2.2'], never()];
    const resolver = new NameResolver(async () => answers.shift(), never);
    const seen = [];
    for (let n = 0; n < 3; n++) seen.push(await after(10_000, resolver.resolve('good.test')));
    expect(seen).toEqual([['192.0.2.1'], ['192.0.2.2'], ['192.0.2.2']]);
  });

  it('waits for the system when only it knows the name', async () => {
    const slowly = () => new Promise<string[]>((resolve) => setTimeout(resolve, 500, ['192.0.2.1']));
    const resolver = new NameResolver(slowly, () => Promise.reject(new Error('no such name')));
    for (const name of ['slow.test', 'slower.test']) void resolver.resolve(name);
    expect(await after(500, resolver.resolve('in-hosts-file'))).toEqual(['192.0.2.1']);
  });
});
