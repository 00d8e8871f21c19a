import { createHmac } from 'node:crypto';
import { Webhook } from 'standardwebhooks';
import type { Received, Reply } from './receiver.js';

export const TOKEN = 'tok-3f9a1c7e5b2d';

export const CONVERSION = {
  value: 1990,
  currency: 'BRL',
  url: 'https://shop.example/thanks',
  orderId: 'o1',
  user: {
    email: ' Buyer@Example.test ',
    phone: '+55 11 91234-5678',
    externalId: 'u1',
    ip: '203.0.113.7',
    userAgent: 'Mozilla/5.0',
    clientId: '123.456',
  },
};

/** A receiver of one kind, as its vendor describes it. */
export interface StandIn {
  kind: string;
  path: string;
  /** An endpoint's settings, with `token` as its credential. */
  settings(token?: string): object;
  /** Checks a request as the vendor would, and gives the id that it deduplicates by. */
  read(request: Received, secret: string): string;
  accepted: Reply;
  throttled: Reply;
  rejected: Reply;
  /** Only where the vendor tells a revoked token from other failures. */
  revoked?: Reply;
}

const SHA256 = expect.stringMatching(/^[0-9a-f]{64}$/);
const SECONDS = expect.closeTo(Date.now() / 1000, -4);
const queryOf = ({ path }: Received) => Object.fromEntries(new URL(path, 'http://stand.in').searchParams);
const bearer = (value = TOKEN) => ({ authorization: { type: 'Bearer', value } });
const graphError = (code: number) => ({ status: 400, body: { error: { type: 'OAuthException', code } } });

export const STAND_INS: StandIn[] = [
  {
    kind: 'webhook',
    path: '/hooks',
    settings: bearer,
    read({ text, headers }, secret) {
      return (new Webhook(secret).verify(text, headers) as { id: string }).id;
    },
    accepted: 204,
    throttled: 429,
    rejected: 410,
  },
  {
    kind: 'selectwin',
    path: '/hooks',
    settings: bearer,
    read({ text, headers }, secret) {
      const sign = (message: string) => createHmac('sha256', secret).update(message).digest('hex');
      const time = headers['x-selectwin-timestamp'];
      const { id, type, correlationId, createdAt, ...rest } = JSON.parse(text);
      expect(rest).toEqual({ source: 'api', payload: { object: expect.anything() }, updatedAt: createdAt });
      expect(headers).toMatchObject({
        'x-selectwin-signature': `sha256=${sign(text)}`,
        'x-selectwin-signature-v1': `t=${time},v1=${sign(`${time}.${text}`)}`,
        'x-selectwin-event': type,
        'x-selectwin-event-id': id,
        'x-selectwin-delivery': expect.stringMatching(/^wdi_/),
      });
      return correlationId;
    },
    accepted: 200,
    throttled: 429,
    rejected: 410,
  },
  {
    kind: 'postback',
    path: `/pb?amount={data.value}&txid={idempotencyKey}&token=${TOKEN}`,
    settings: () => ({}),
    read(request) {
      expect([request.method, queryOf(request)]).toMatchObject(['GET', { amount: '1990', token: TOKEN }]);
      return queryOf(request).txid!;
    },
    accepted: { body: 'OK' },
    throttled: 429,
    rejected: 400,
  },
  {
    kind: 'meta',
    path: '/v24.0/1234567890/events',
    settings: (accessToken = TOKEN) => ({
      config: { pixelId: '1234567890', accessToken, eventNames: { 'order.paid': 'Purchase' } },
    }),
    read({ text }) {
      const body = JSON.parse(text);
      const event = {
        event_name: 'Purchase',
        event_time: SECONDS,
        action_source: 'website',
        event_source_url: CONVERSION.url,
        user_data: { em: [SHA256], ph: [SHA256], client_ip_address: '203.0.113.7', client_user_agent: 'Mozilla/5.0' },
        custom_data: { value: 19.9, currency: 'BRL', order_id: 'o1' },
      };
      expect(body).toMatchObject({ access_token: TOKEN, data: [event] });
      return body.data[0].event_id;
    },
    accepted: { body: { events_received: 1, messages: [], fbtrace_id: 'A1' } },
    throttled: graphError(80004),
    rejected: graphError(100),
    revoked: graphError(190),
  },
  {
    kind: 'tiktok',
    path: '/open_api/v1.3/event/track/',
    settings: (accessToken = TOKEN) => ({
      config: { pixelCode: 'C0FFEE', accessToken, eventNames: { 'order.paid': 'Purchase' } },
    }),
    read({ text, headers }) {
      const body = JSON.parse(text);
      const event = {
        event: 'Purchase',
        event_time: SECONDS,
        user: { email: SHA256, phone: SHA256, ip: '203.0.113.7', user_agent: 'Mozilla/5.0' },
        page: { url: CONVERSION.url },
        properties: { value: 19.9, currency: 'BRL', order_id: 'o1' },
      };
      expect(headers['access-token']).toBe(TOKEN);
      expect(body).toMatchObject({ event_source: 'web', event_source_id: 'C0FFEE', data: [event] });
      return body.data[0].event_id;
    },
    accepted: { body: { code: 0, message: 'OK', data: {} } },
    throttled: { status: 401, body: { code: 40100, message: 'Too many requests' } },
    rejected: { status: 200, body: { code: 40002, message: 'Invalid value' } },
    revoked: { status: 401, body: { code: 40105, message: 'Access token is incorrect or has been revoked' } },
  },
  {
    kind: 'ga4',
    path: '/mp/collect',
    settings: (apiSecret = TOKEN) => ({
      config: { measurementId: 'G-12345', apiSecret, eventNames: { 'order.paid': 'purchase' } },
    }),
    read(request) {
      const body = JSON.parse(request.text);
      expect(queryOf(request)).toEqual({ measurement_id: 'G-12345', api_secret: TOKEN });
      expect({ ...body, seconds: body.timestamp_micros / 1e6 }).toMatchObject({
        client_id: '123.456',
        seconds: SECONDS,
        consent: { ad_user_data: 'GRANTED' },
        user_data: { sha256_email_address: [SHA256], sha256_phone_number: [SHA256] },
        events: [{ name: 'purchase', params: { value: 19.9, currency: 'BRL' } }],
      });
      return body.events[0].params.transaction_id;
    },
    accepted: 204,
    throttled: 429,
    rejected: 400,
  },
];

export const standInOf = (kind: string): StandIn => STAND_INS.find((standIn) => standIn.kind === kind)!;
