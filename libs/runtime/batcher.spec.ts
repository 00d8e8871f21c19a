import { Batcher } from './batcher.js';

it('gathers what arrives during a flush into the next, and outlives a failure', async () => {
  const flushed = [];
  let late;
  const batcher = new Batcher(async (items) => {
    flushed.push(items);
    late ??= Promise.all([batcher.add(3), batcher.add(4)]);
    if (items.includes(1)) throw new Error('refused');
    return items.length;
  });
  void batcher.add(1).catch(() => undefined);
  await expect(batcher.add(2)).rejects.toThrow('refused');
  expect(await late).toEqual([2, 2]);
  expect(flushed).toEqual([
    [1, 2],
    [3, 4],
  ]);
});
