import { checkFilter, matchesFilter } from './filter.js';
import { matchesType } from './subscription.js';

it.each([
  ['*', 'order.paid', true],
  ['*', 'webhook.failing', false],
  ['webhook.*', 'webhook.failing', true],
  ['checkout.*', 'checkout.session.completed', true],
  ['order.*', 'orders.paid', false],
  ['order.paid', 'order.paid.late', false],
])('the pattern %s and the type %s: %s', (pattern, type, matches) => {
  expect(matchesType(pattern, type)).toBe(matches);
});

describe('a filter', () => {
  it('judges any JSON value without throwing', () => {
    const filter = { amount: { $gte: 100 }, 'items.sku': { $in: ['a'] } };
    const payloads = [
      { amount: 100, items: [{ sku: 'a' }] },
      { amount: 99 },
      null,
      0,
      'text',
      [1],
      { amount: { toJSON: 1, valueOf: 1, toString: 1 } },
    ];
    expect(payloads.map((payload) => matchesFilter(filter, payload))).toEqual([
      true,
      false,
      false,
      false,
      false,
      false,
      false,
    ]);
  });

  it.each([{ $where: 'true' }, { a: { $regex: '(a+)+$' } }, { $or: [{ a: { $where: '1' } }] }, { a: { $in: 1 } }])(
    'refuses %j',
    (filter) => {
      expect(() => checkFilter(filter)).toThrow(/^filter /);
    },
  );
});
