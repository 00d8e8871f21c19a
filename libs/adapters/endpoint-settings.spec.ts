import { newAuthority } from '#local/certificates.js';
import { settingsOf } from '../../test/support/deliveries.js';
import { carryCredentials, displayUrlOf, redactSettings } from './endpoint-settings.js';

const { ca, server, client } = newAuthority();
const URL = 'https://shop.example/hooks';
const oauth2 = { tokenUrl: 'https://id.example/token', clientId: 'id', clientSecret: 'SECRET-1' };
const meta = { kind: 'meta', endpoint: undefined, config: { pixelId: '1', accessToken: 'SECRET-2' } };
const ga4 = (config) => ({ kind: 'ga4', config: { apiSecret: 's', ...config } });
const postback = (rest) => ({ kind: 'postback', endpoint: `https://${rest}` });

function refusedField(act) {
  try {
    act();
  } catch (error) {
    return error.details ? Object.keys(error.details.params[0])[0] : error;
  }
}

describe('saving settings', () => {
  it.each([
    ...[
      ...[undefined, '', 'shop.example', 'ftp://shop.example', 'https://', 'https:///x', 'https://a b', `${URL}\r\nx`],
      ...[`${URL}\0`, 'https://shop.example:0', 'http://shop.example', 'https://10.0.0.1', 'https://localhost'],
      ...['https://[::ffff:7f00:1]', 'https://2130706433', 'https://0x7f.1', URL + 'x'.repeat(5000)],
    ].map((endpoint) => ['endpoint', { endpoint }]),
    ...[
      'n.example?a={nope}',
      'n.example?a={data.}',
      'n.example?a={id',
      '{type}.example',
      '{id}@n.example',
      'n.example?{data.k}=1',
    ].map((rest) => ['endpoint', postback(rest)]),
    ['kind', { kind: 'constructor' }],
    ['config.body', { config: { body: 'xml' } }],
    ['config.pixelId', { config: { pixelId: '1' } }],
    ['config.accessToken', { ...meta, config: { pixelId: '1' } }],
    ['config.pixelId', { ...meta, config: { ...meta.config, pixelId: '../me' } }],
    ['config.measurementId', ga4({})],
    ['config.firebaseAppId', ga4({ measurementId: 'G-1', firebaseAppId: '1:2' })],
    ['config.eventNames.cart', ga4({ measurementId: 'G-1', eventNames: { cart: 'add-to-cart' } })],
    ['headers', { headers: { 'a b': 'c' } }],
    ['headers.X-A', { headers: { 'X-A': 'b\r\nx-c: d' } }],
    ['headers.X-A', { headers: { 'x-a': '1', 'X-A': '2' } }],
    ['headers.Host', { headers: { Host: 'internal' } }],
    ['headers.Webhook-Id', { headers: { 'Webhook-Id': '1' } }],
    ['authorization.value', { authorization: { type: 'Bearer', value: 'a\nb' } }],
    ['oauth2', { oauth2, authorization: { type: 'Bearer', value: 'a' } }],
    ['oauth2.tokenUrl', { oauth2: { ...oauth2, tokenUrl: 'https://10.0.0.1/token' } }],
    ['oauth2.clientSecret', { oauth2: { ...oauth2, clientSecret: undefined } }],
    ['tls.ca', { tls: { ca: 'text' } }],
    ['tls.key', { tls: { cert: client.cert } }],
    ['tls.key', { tls: { cert: client.cert, key: server.key } }],
    ['tls.key', { tls: { cert: client.cert, key: client.cert } }],
  ])('names a bad %s (%#)', (field, fields) => {
    expect(refusedField(() => settingsOf({ endpoint: URL, ...fields }, { allowNetworks: [] }))).toBe(field);
  });

  it("fills in a partner's URL, but keeps a sandbox away from it", () => {
    const inSandbox = (endpoint) => refusedField(() => settingsOf({ ...meta, endpoint }, { sandbox: true }));
    expect(settingsOf(meta).endpoint).toBe('https://graph.facebook.com/v24.0/1/events');
    expect([undefined, 'https://GRAPH.facebook.com./v1', URL].map(inSandbox)).toEqual([
      'endpoint',
      'endpoint',
      undefined,
    ]);
  });

  it('reads PEM as people save it, and never shows a key that came with the certificate', () => {
    const bundle = `\uFEFF${client.key}${client.cert}`.replaceAll('\n', '\r\n');
    const { tls } = redactSettings(settingsOf({ endpoint: URL, tls: { ca, cert: bundle, key: bundle } }));
    expect(tls).toEqual({ ca, cert: client.cert, key: '***' });
  });
});

it.each([
  ['https://u:p@ss@n.example/a?id=1', 'https://***@n.example/a?id=1'],
  ['https://n.example/a@b?Access_Token=t&x=1&sig=s', 'https://n.example/a@b?Access_Token=***&x=1&sig=***'],
  [
    'https://n.example/{type}?key={idempotencyKey}&apikey=k',
    'https://n.example/{type}?key={idempotencyKey}&apikey=***',
  ],
])('shows %s as %s', (endpoint, shown) => expect(displayUrlOf({ endpoint })).toBe(shown));

describe('updating settings', () => {
  const cases = [
    ['endpoint', { endpoint: 'https://u:SECRET@shop.example/h?token=SECRET-1&token=SECRET-2' }],
    ['headers.X-Key', { headers: { 'X-Key': 'SECRET' } }],
    ['authorization.value', { authorization: { type: 'Bearer', value: 'SECRET' } }],
    ['oauth2.clientSecret', { oauth2 }],
    ['tls.key', { tls: client }],
    ['config.accessToken', { ...meta, endpoint: URL }],
  ];
  const update = (before, changes) => carryCredentials(before, { ...redactSettings(before), ...changes });

  it.each(cases)('keeps a masked %s, but not for another origin', (field, fields) => {
    const before = settingsOf({ endpoint: URL, ...fields });
    const shown = redactSettings(before);
    expect(JSON.stringify(shown)).not.toMatch(/SECRET|PRIVATE KEY/);
    expect(update(before, {})).toEqual(before);
    for (const origin of ['other.example', 'shop.example:8443']) {
      expect(refusedField(() => update(before, { endpoint: shown.endpoint.replace('shop.example', origin) }))).toBe(
        field,
      );
    }
  });

  it.each(cases.slice(1))('keeps a %s that is left out, but not for another origin', (field, fields) => {
    const before = settingsOf({ endpoint: URL, ...fields });
    const { accessToken, ...config } = before.config;
    const bare = { config, headers: undefined, authorization: undefined, oauth2: undefined, tls: undefined };
    expect(update(before, { ...bare, endpoint: `${URL}/v2` })).toEqual({ ...before, endpoint: `${URL}/v2` });
    expect(refusedField(() => update(before, { ...bare, endpoint: 'https://other.example' }))).toBe(field);
  });

  it('moves with credentials that are given again or removed', () => {
    const before = settingsOf({ endpoint: URL, headers: { 'X-Key': 'SECRET' }, oauth2 });
    const after = update(before, { endpoint: 'https://other.example', headers: { 'X-Key': 'new' }, oauth2: null });
    expect([after.headers, after.oauth2]).toEqual([{ 'X-Key': 'new' }, undefined]);
  });

  it('does not take a client secret to another token server', () => {
    const moved = { oauth2: { ...oauth2, tokenUrl: 'https://other.example', clientSecret: '***' } };
    expect(refusedField(() => update(settingsOf({ endpoint: URL, oauth2 }), moved))).toBe('oauth2.clientSecret');
  });

  it("makes a partner's URL follow its pixel", () => {
    expect(update(settingsOf(meta), { config: { pixelId: '2' } })).toMatchObject({
      endpoint: 'https://graph.facebook.com/v24.0/2/events',
      config: { accessToken: 'SECRET-2' },
    });
  });
});
