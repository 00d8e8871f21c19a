import { request } from 'undici';

export interface Answer {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  text: string;
  /** Undefined unless the answer is JSON. */
  json: any;
}

/** A header given as undefined is left out. */
type Headers = Record<string, string | undefined>;

/** Calls the API with one key and never throws on a status. A string or Buffer body is sent as it is. */
export class Api {
  constructor(
    readonly url: string,
    readonly key?: string,
  ) {}

  async request(method: string, path: string, body?: unknown, headers: Headers = {}): Promise<Answer> {
    const isRaw = body === undefined || typeof body === 'string' || body instanceof Uint8Array;
    const defaults = { selectkey: this.key, 'content-type': body === undefined ? undefined : 'application/json' };
    const given = Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]);
    const response = await request(this.url + path, {
      method,
      headers: { ...defaults, ...Object.fromEntries(given) },
      body: isRaw ? body : JSON.stringify(body),
    });
    const text = await response.body.text();
    const isJson = text !== '' && /^application\/json(;|$)/.test(String(response.headers['content-type']));
    return {
      status: response.statusCode,
      headers: response.headers,
      text,
      json: isJson ? JSON.parse(text) : undefined,
    };
  }

  get = (path: string, headers?: Headers) => this.request('GET', path, undefined, headers);
  delete = (path: string, headers?: Headers) => this.request('DELETE', path, undefined, headers);
  post = (path: string, body?: unknown, headers?: Headers) => this.request('POST', path, body, headers);
  put = (path: string, body?: unknown, headers?: Headers) => this.request('PUT', path, body, headers);
  patch = (path: string, body?: unknown, headers?: Headers) => this.request('PATCH', path, body, headers);

  withKey(key: string | undefined): Api {
    return new Api(this.url, key);
  }

  /** With the admin key, a merchant; with a merchant's, a sub-account. */
  async newMerchant(fields: object = {}): Promise<Merchant> {
    const { apiKey, merchantId } = bodyOf(201, await this.post('/v1/merchants', { name: 'Shop', ...fields }));
    return new Merchant(this.url, apiKey, merchantId);
  }
}

/** The API as one merchant, with the two steps that most tests begin with. These throw when refused. */
export class Merchant extends Api {
  constructor(
    url: string,
    override readonly key: string,
    readonly merchantId: string,
  ) {
    super(url, key);
  }

  /** Subscribed to every type unless `fields` say otherwise. Gives the endpoint, with its `id` and `secret`. */
  async newEndpoint(url: string, fields: object = {}) {
    return bodyOf(201, await this.post('/v1/webhooks/endpoints', { endpoint: url, events: ['*'], ...fields }));
  }

  /** Gives `{ id, type, createdAt }`. */
  async publish(fields: object = {}, headers?: Headers) {
    return bodyOf(202, await this.post('/v1/webhooks/events', { type: 'order.paid', data: {}, ...fields }, headers));
  }
}

function bodyOf(status: number, answer: Answer) {
  if (answer.status !== status) throw new Error(`Expected ${status}, got ${answer.status}: ${answer.text}`);
  return answer.json;
}
