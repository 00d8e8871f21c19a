import { request } from 'undici';

const PATIENCE_MS = 60_000;

export interface Merchant {
  merchantId: string;
  apiKey: string;
}

/** The REST API, for setting up and looking on. Any status but 2xx throws. */
export class Api {
  constructor(
    readonly url: string,
    private readonly key: string,
  ) {}

  as({ apiKey }: Merchant): Api {
    return new Api(this.url, apiKey);
  }

  async text(method: string, path: string, body?: object): Promise<string> {
    const response = await request(this.url + path, {
      method,
      headers: { selectkey: this.key, 'content-type': body && 'application/json' },
      body: body && JSON.stringify(body),
      headersTimeout: PATIENCE_MS,
      bodyTimeout: PATIENCE_MS,
    });
    const text = await response.body.text();
    if (response.statusCode >= 300) throw new Error(`${method} ${path} was answered ${response.statusCode}: ${text}`);
    return text;
  }

  async json<T>(method: string, path: string, body?: object): Promise<T> {
    return JSON.parse(await this.text(method, path, body)) as T;
  }

  /** With the admin key, a merchant; with a merchant's, a sub-account. */
  newMerchant(): Promise<Merchant> {
    return this.json('POST', '/v1/merchants', { name: 'Shop' });
  }

  /** The sum of a Prometheus metric over its labels. Needs the admin key. */
  async metric(name: string): Promise<number> {
    const samples = (await this.text('GET', '/metrics')).matchAll(new RegExp(`^${name}(?:\\{.*\\})? (\\S+)$`, 'gm'));
    return [...samples].reduce((sum, [, value]) => sum + Number(value), 0);
  }
}
