import fc from 'fast-check';
import { deliveryTo, endpointAt } from '../../../test/support/deliveries.js';
import { requestOf } from '../request.js';
import { postback } from './postback.js';

const delivery = (rest, event?, config = {}) =>
  deliveryTo(endpointAt(`https://net.example${rest}`, { kind: 'postback', config }), event);
const pathOf = (rest, event) => requestOf(delivery(rest, event)).path;

describe('a postback', () => {
  it('fills in each macro', () => {
    const event = {
      id: 'wbh_1',
      idempotencyKey: 'k 1',
      occurredAtMs: 1_700_000_000_500,
      attribution: { clickId: 'c&1' },
    };
    expect(
      pathOf('/{type}?a={id}&b={idempotencyKey}&c={occurredAt}&d={occurredAtUnix}&e={attribution.clickId}', event),
    ).toBe('/order.paid?a=wbh_1&b=k%201&c=2023-11-14T22%3A13%3A20.500Z&d=1700000000&e=c%261');
  });

  it.each([
    ['id', '9007199254740993'],
    ['price', '1.50'],
    ['items.1.sku', '%C3%B1'],
    ['paid', 'false'],
    ['half', '%EF%BF%BD'],
    ['none', ''],
    ['missing.deeper', ''],
    ['constructor', ''],
  ])('writes {data.%s} as "%s"', (path, text) => {
    const data =
      '{"id":9007199254740993, "price": 1.50,"items":[0,{"sku":"\\u00f1"}],"paid":false,"none":null,"half":"\\ud83d"}';
    expect(pathOf(`?v={data.${path}}`, { data })).toBe(`/?v=${text}`);
  });

  it('lets no value change the host, the route or the parameters', () => {
    const value = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: fc.constantFrom(...'/\\?&=#@%2e\r\n') }));
    const property = fc.property(value, (v) => {
      const url = new URL(`https://net.example${pathOf('/pb/{data.v}/x?v={data.v}&z=1', { data: { v } })}`);
      expect(url.pathname.split('/').map(decodeURIComponent)).toEqual(['', 'pb', v, 'x']);
      expect([...url.searchParams]).toEqual([
        ['v', v],
        ['z', '1'],
      ]);
    });
    fc.assert(property, { seed: 5, numRuns: 300 });
  });

  it.each(['..', 'x'.repeat(9000)])('sends nothing for a value that would leave the route or overflow it (%#)', (v) => {
    expect(() => pathOf('/pb/{data.v}/x', { data: { v } })).toThrow(/^endpoint /);
  });

  it('keeps the expanded URL with its credentials masked', () => {
    const { expandedUrl } = requestOf(delivery('/pb?api_key=s3cret&click_key={data.c}', { data: { c: 'c1' } }));
    expect(expandedUrl).toBe('https://net.example/pb?api_key=***&click_key=c1');
  });

  it('posts the payload only when asked to', () => {
    const bodyOf = (config) => requestOf(delivery('/pb', { data: '[1.0]' }, config)).body?.toString();
    expect([bodyOf({ method: 'POST' }), bodyOf({ method: 'POST', body: 'raw' })]).toEqual([undefined, '[1.0]']);
  });

  it('pings the host, and never the URL that counts conversions', () => {
    const ping = delivery('/pb?txid={id}', { testEndpointId: 'wbe_1' });
    expect(requestOf(ping)).toMatchObject({ method: 'HEAD', path: '/' });
    expect(postback.judge({ statusCode: 404, body: Buffer.alloc(0) }, ping).kind).toBe('delivered');
  });

  it.each([
    [408, 'retry'],
    [500, 'retry'],
    [404, 'permanent'],
    [302, 'permanent'],
  ])('takes %i as %s', (statusCode, kind) => {
    expect(postback.judge({ statusCode, body: Buffer.alloc(0) }, delivery('/pb')).kind).toBe(kind);
  });
});
