import { createHash } from 'node:crypto';
import sdk from 'facebook-nodejs-business-sdk';
import { deliveryTo, endpointAt } from '../../../test/support/deliveries.js';
import { CONVERSION, standInOf } from '../../../test/support/partners.js';
import { adapterOf } from '../registry.js';
import { requestOf } from '../request.js';

const sha256 = (text) => createHash('sha256').update(text).digest('hex');

function delivery(kind, { data = {}, user = {}, config = {}, ...header } = {}) {
  const endpoint = endpointAt(undefined, { kind, config: { ...standInOf(kind).settings().config, ...config } });
  return deliveryTo(endpoint, { data: { ...CONVERSION, ...data, user: { ...CONVERSION.user, ...user } }, ...header });
}
const bodyOf = (kind, changes?) => JSON.parse(String(requestOf(delivery(kind, changes)).body));
const verdictOf = (kind, statusCode, body) =>
  adapterOf(kind).judge({ statusCode, body: Buffer.from(JSON.stringify(body)) }, delivery(kind)).kind;

describe.each([
  [
    'meta',
    ({ data: [{ user_data, custom_data }] }) => ({
      email: user_data.em?.[0],
      phone: user_data.ph?.[0],
      ...custom_data,
    }),
    '',
  ],
  ['tiktok', ({ data: [{ user, properties }] }) => ({ ...user, ...properties }), '+'],
  [
    'ga4',
    ({ user_data, events }) => ({
      email: user_data?.sha256_email_address?.[0],
      phone: user_data?.sha256_phone_number?.[0],
      ...events[0].params,
    }),
    '+',
  ],
])('a conversion for %s', (kind, read, plus) => {
  const sent = (changes) => read(bodyOf(kind, changes));
  const hash = sha256('a@example.test');

  it.each([' A@Example.test ', hash, hash.toUpperCase()])('hashes the email %s once', (email) => {
    expect(sent({ user: { email } }).email).toBe(hash);
  });

  it.each(['+55 11 91234-5678', '0055 (11) 91234.5678', 5511912345678])('normalises the phone %s', (phone) => {
    expect(sent({ user: { phone } }).phone).toBe(sha256(`${plus}5511912345678`));
  });

  it.each(['', '  ', 'n/a', null])('leaves out the identifier %j', (text) => {
    const { email, phone } = sent({ user: { email: text, phone: text } });
    expect([email, phone]).toEqual([undefined, undefined]);
  });

  it.each([
    ['brl', 19.9],
    ['JPY', 1990],
    ['KWD', 1.99],
    ['HUF', 19.9],
  ])('turns 1990 %s into %d', (currency, value) => {
    expect(sent({ data: { currency } })).toMatchObject({ value, currency: currency.toUpperCase() });
  });

  it('keeps the digits of a long numeric id', () => {
    const long = delivery(kind);
    long.event.data = Buffer.from(String(long.event.data).replace('"o1"', '9007199254740993'));
    expect(String(requestOf(long).body)).toContain('"9007199254740993"');
  });

  it('sends no raw email or phone, wherever the event has them', () => {
    const body = bodyOf(kind, {
      idempotencyKey: 'signup-buyer@example.test',
      data: {
        url: 'https://shop.example/u/5511912345678?e=buyer%40example.test&t=(11)+91234-5678&step=2',
        orderId: '+5511912345678',
      },
      user: { externalId: 'buyer@example.test', clientId: 'buyer@example.test' },
    });
    expect(JSON.stringify(body)).not.toMatch(/buyer|91234/i);
    expect(JSON.stringify(body)).toContain('https://shop.example/u/redacted?e=redacted&t=redacted&step=2');
  });

  it.each([
    ['data.value', { data: { value: 19.9 } }],
    ['data.currency', { data: { currency: undefined } }],
    ['data.currency', { data: { currency: 'R$' } }],
    ['data.url', { data: { url: 'shop.example' } }],
    ['data.user.email', { user: { email: ['a@example.test'] } }],
    ['occurredAt', { occurredAtMs: Date.now() + 3_600_000 }],
    ['type', { type: 'x'.repeat(51) }],
  ])('names a bad %s', (field, changes) => {
    expect(() => bodyOf(kind, changes)).toThrow(new RegExp(`^${field} `));
  });

  it('makes a ping into a test that is worth nothing', () => {
    const ping = {
      type: 'webhook.test',
      testEndpointId: 'wbe_1',
      config: { eventNames: { 'webhook.test': 'Purchase' } },
    };
    const { path, body } = requestOf(delivery(kind, ping));
    expect(String(body)).toContain('"malote_test"');
    expect(String(body)).not.toMatch(/Purchase|"value"/);
    expect(path + body).toMatch(/^\/debug\/mp\/collect\?|"test_event_code"/);
  });
});

const NOBODY = { email: '', phone: '', externalId: '', ip: '' };

describe('meta', () => {
  it.each([
    ['Ana', 'da Silva', ' Ana.Silva@Example.test ', '+55 11 91234-5678'],
    [' JOSÉ ', "O'Neil", 'jose+shop@gmail.com', '+1 (650) 555-0100'],
    ['Zoë', 'Müller-Lang', 'Z_M@sub.example.test', '0049 30 1234567'],
    ['太郎', '山田', sha256('a@example.test'), '447700900123'],
  ])("hashes %s %s as Meta's SDK does", (firstName, lastName, email, phone) => {
    const user = new sdk.UserData().setFirstName(firstName).setLastName(lastName).setEmail(email).setPhone(phone);
    const { em, ph, fn, ln } = bodyOf('meta', { user: { firstName, lastName, email, phone } }).data[0].user_data;
    expect({ em, ph, fn, ln }).toEqual(user.normalize());
  });

  it.each([
    ['data.url', { data: { url: undefined } }],
    ['data.user.userAgent', { user: { userAgent: undefined } }],
    ['data.value', { data: { value: undefined } }],
    ['data.user', { user: NOBODY }],
  ])('needs %s for a purchase on a website', (field, changes) => {
    expect(() => bodyOf('meta', changes)).toThrow(new RegExp(`^${field} `));
  });

  it('does not call a conversion with no trace of a browser a website event', () => {
    expect(bodyOf('meta', { data: { url: null }, user: { userAgent: null } }).data[0].action_source).toBe('other');
  });

  it.each([
    ['throttled', [4, 17, 613, 80000, 80014]],
    ['retry', [1, 2, 341, 368]],
    ['credentials', [102, 190]],
    ['permanent', [100, 3, 10, 200, 299]],
  ])('finds %s in codes %j', (kind, codes) => {
    for (const code of codes) expect(verdictOf('meta', 400, { error: { code } })).toBe(kind);
  });

  it('takes a 200 for success only with an event received', () => {
    expect([verdictOf('meta', 200, 'ok'), verdictOf('meta', 200, { events_received: 0 })]).toEqual([
      'retry',
      'permanent',
    ]);
  });
});

describe('tiktok', () => {
  it.each([
    ['throttled', [40100, 40132]],
    ['retry', [50000, 51012, 60001]],
    ['credentials', [40102, 40104, 40105]],
    ['permanent', [20001, 40001, 40002]],
  ])('finds %s in codes %j, under a 200 or a 401', (kind, codes) => {
    for (const code of codes)
      expect([200, 401].map((status) => verdictOf('tiktok', status, { code }))).toEqual([kind, kind]);
  });

  it('does not take a 200 with no code for success', () => {
    expect(verdictOf('tiktok', 200, {})).toBe('retry');
  });

  it("uses the attribution's click id only when the click was TikTok's", () => {
    const from = (channel) => ({ user: NOBODY, attribution: { channel, clickId: 'c1' } });
    expect(bodyOf('tiktok', from('TikTok')).data[0].user.ttclid).toBe('c1');
    expect(() => bodyOf('tiktok', from('google'))).toThrow(/^data.user needs/);
  });

  it('leaves out a national number, which a plus would turn into a foreign one', () => {
    expect(bodyOf('tiktok', { user: { phone: '07700 900123' } }).data[0].user.phone).toBeUndefined();
  });
});

describe('ga4', () => {
  const app = { measurementId: undefined, firebaseAppId: '1:123:android:abc' };

  it.each([
    'add-to-cart',
    'order.shipped',
    '1st',
    'x'.repeat(41),
    'first_open',
    'session_start',
    'firebase_x',
    'screen_view',
  ])('refuses the name %s, which Google would drop', (type) => expect(() => bodyOf('ga4', { type })).toThrow(/^type /));

  it('drops dots from Gmail addresses alone', () => {
    const hashOf = (email) => bodyOf('ga4', { user: { email } }).user_data.sha256_email_address[0];
    expect(['A.b@GMail.com', 'a.b@example.test'].map(hashOf)).toEqual(['ab@gmail.com', 'a.b@example.test'].map(sha256));
  });

  it("needs the id that its stream's type goes by", () => {
    expect(() => bodyOf('ga4', { user: { clientId: '' } })).toThrow(/^data.user.clientId /);
    expect(() => bodyOf('ga4', { config: app, user: { appInstanceId: 'abc' } })).toThrow(/^data.user.appInstanceId /);
    const { path, body } = requestOf(delivery('ga4', { config: app, user: { appInstanceId: 'a'.repeat(32) } }));
    expect(path).toMatch(/^\/mp\/collect\?firebase_app_id=1%3A123%3Aandroid%3Aabc&api_secret=/);
    expect(JSON.parse(String(body))).toMatchObject({ app_instance_id: 'a'.repeat(32) });
  });

  it('sends no user data where that is denied', () => {
    const { consent, user_data } = bodyOf('ga4', { consent: { ad_user_data: 'denied' } });
    expect([consent, user_data]).toEqual([{ ad_user_data: 'DENIED' }, undefined]);
  });

  it("believes the validation server's complaints", () => {
    expect(verdictOf('ga4', 200, { validationMessages: [{ validationCode: 'NAME_INVALID' }] })).toBe('permanent');
    expect(verdictOf('ga4', 200, { validationMessages: [] })).toBe('delivered');
  });
});
