import { Webhook } from 'standardwebhooks';
import { deliveryTo, endpointAt } from '../../../test/support/deliveries.js';
import { requestOf } from '../request.js';
import { checkSecret, newSecret } from '../secrets.js';
import { webhook } from './webhook.js';

function sent(delivery) {
  const { headers, body } = requestOf(delivery);
  const names = headers.filter((_, index) => index % 2 === 0);
  return {
    text: String(body),
    headers: Object.fromEntries(names.map((name, index) => [name, headers[index * 2 + 1]])),
  };
}
const verify = (secret, { text, headers }) => new Webhook(secret).verify(text, headers);

describe('a webhook', () => {
  const endpoint = endpointAt('https://shop.example/hooks');

  it.each([
    '{"id":9007199254740993}',
    '{"b":1,"2":0,"a":1.50,"e":1e21,"n":-0}',
    '"ñ😀<&>\u2028\\u0000"',
    '[1]',
    '0',
    'null',
  ])('carries and signs %s byte for byte', (data) => {
    const request = sent(deliveryTo(endpoint, { id: 'wbh_1', data, occurredAtMs: 0 }));
    expect(request.text).toBe(
      `{"id":"wbh_1","type":"order.paid","timestamp":"1970-01-01T00:00:00.000Z","data":${data}}`,
    );
    expect(verify(endpoint.secrets.current, request)).toMatchObject({ id: 'wbh_1' });
  });

  it('suits a receiver written against Svix', () => {
    const svix = endpointAt('https://shop.example/hooks', { config: { body: 'raw', headerPrefix: 'svix' } });
    const request = sent(deliveryTo(svix, { data: '{ "a": 1 }' }));
    expect([request.text, verify(svix.secrets.current, request)]).toEqual(['{ "a": 1 }', { a: 1 }]);
    for (const name of ['id', 'timestamp', 'signature']) {
      expect(request.headers).toHaveProperty(`svix-${name}`, request.headers[`webhook-${name}`]);
    }
  });

  it('signs with the old secret too, until its time is up', () => {
    const [current, old] = [newSecret(), newSecret()];
    const until = (untilMs) =>
      sent(deliveryTo({ ...endpoint, secrets: { current, previous: { secret: old, untilMs } } }));
    for (const secret of [current, old]) expect(verify(secret, until(Infinity))).toBeTruthy();
    expect(verify(current, until(0))).toBeTruthy();
    expect(() => verify(old, until(0))).toThrow('No matching signature');
  });

  it.each([
    [410, '3', { kind: 'permanent', reason: 'gone' }],
    [404, undefined, { kind: 'retry' }],
    [500, 'soon', { kind: 'retry' }],
    [500, '-1', { kind: 'retry' }],
    [429, undefined, { kind: 'throttled' }],
    [503, ' 2 ', { kind: 'throttled', retryAfterMs: 2000 }],
    [503, 'Thu, 01 Jan 1970 00:01:00 GMT', { kind: 'throttled', retryAfterMs: 50_000 }],
    [503, 'Thu Jan  1 00:00:01 1970', { kind: 'throttled', retryAfterMs: 0 }],
    [200, '3', { kind: 'delivered' }],
  ])('judges %i with Retry-After %s', (statusCode, retryAfter, verdict) => {
    expect(webhook.judge({ statusCode, retryAfter, body: Buffer.alloc(0) }, { nowMs: 10_000 })).toEqual(verdict);
  });
});

describe("a merchant's own secret", () => {
  const ofBytes = (count) => `whsec_${Buffer.alloc(count, 251).toString('base64')}`;

  it.each([ofBytes(24), ofBytes(64), ofBytes(32)])('may be %s', (secret) => expect(checkSecret(secret)).toBe(secret));

  it.each(['whsec_', 'whsec_ab!', ofBytes(23), ofBytes(65), ofBytes(24).slice(6), `${ofBytes(24)}\n`])(
    'may not be %j',
    (secret) => {
      expect(() => checkSecret(secret)).toThrow('secret must be whsec_ followed by 24 to 64 bytes in base64');
    },
  );
});
