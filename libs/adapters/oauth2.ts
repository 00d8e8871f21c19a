import { escape } from 'node:querystring';
import type { OAuth2Settings, TlsSettings } from '#domain/endpoint.js';
import { basicAuthorization, destinationOf, pathOf } from './http/destination.js';
import type { HttpClient } from './http/http-client.js';
import { type HttpRequest, type HttpResult, isSuccess, jsonOf } from './http/message.js';
import { USER_AGENT } from './target.js';

/** Assumed when the server names none. A 401 ends a token sooner. */
const DEFAULT_LIFETIME_SECONDS = 3600;
const RENEW_EARLY_SECONDS = 30;
/** RFC 6749, section 5.2. Other text from the server is left out, since a cause is stored in the clear. */
const STANDARD_ERROR = /^(invalid_(request|client|grant|scope)|unauthorized_client|unsupported_grant_type)$/;

type Grant = { token: string; error?: undefined } | { token?: undefined; error: string };

function tokenRequest(url: URL, { clientId, clientSecret, scope, audience, clientAuth }: OAuth2Settings): HttpRequest {
  const form = new URLSearchParams({
    grant_type: 'client_credentials',
    ...(scope && { scope }),
    ...(audience && { audience }),
    ...(clientAuth === 'body' && { client_id: clientId, client_secret: clientSecret }),
  });
  const headers = [
    'content-type',
    'application/x-www-form-urlencoded',
    'accept',
    'application/json',
    'user-agent',
    USER_AGENT,
  ];
  if (clientAuth !== 'body') headers.push('authorization', basicAuthorization(escape(clientId), escape(clientSecret)));
  return { method: 'POST', path: pathOf(url), headers, body: Buffer.from(form.toString()) };
}

/** Sends one endpoint's requests with a token from the client credentials grant. */
export class OAuth2Session {
  private current?: { token: string; renewAtMs: number };
  private asking?: Promise<Grant>;

  constructor(
    private readonly http: HttpClient,
    private readonly settings: OAuth2Settings,
    private readonly tls?: TlsSettings,
  ) {}

  /** A kept token that gets a 401 may just have been revoked, so the request goes once more with a new one. */
  async send(
    request: HttpRequest,
    deadline: number,
    transmit: (request: HttpRequest) => Promise<HttpResult>,
    mayRepeat = true,
  ): Promise<HttpResult & { token?: string }> {
    const kept = this.current && Date.now() < this.current.renewAtMs ? this.current : undefined;
    const { token, error }: Grant = kept ?? (await (this.asking ??= this.ask(deadline)));
    if (token === undefined) return { error: `OAuth2 token request failed: ${error}` };

    const result = await transmit({ ...request, headers: [...request.headers, 'authorization', `Bearer ${token}`] });
    if (result.response?.statusCode === 401) {
      if (this.current?.token === token) this.current = undefined;
      if (kept && mayRepeat) return this.send(request, deadline, transmit, false);
    }
    return { ...result, token };
  }

  private async ask(deadline: number): Promise<Grant> {
    const url = new URL(this.settings.tokenUrl);
    const result = await this.http.send(destinationOf(url, this.tls), tokenRequest(url, this.settings), deadline);
    this.asking = undefined;
    if (result.error !== undefined) return { error: result.error };

    const { access_token: token, expires_in: expiresIn, error } = jsonOf(result.response);
    if (!isSuccess(result.response)) {
      const named = typeof error === 'string' && STANDARD_ERROR.test(error) ? ` (${error})` : '';
      return { error: `the token URL answered ${result.response.statusCode}${named}` };
    }
    if (typeof token !== 'string' || !/^[!-~]+$/.test(token)) return { error: 'the answer has no usable access_token' };
    const seconds = Number(expiresIn ?? NaN) >= 0 ? Number(expiresIn) : DEFAULT_LIFETIME_SECONDS;
    this.current = { token, renewAtMs: Date.now() + Math.max(seconds / 2, seconds - RENEW_EARLY_SECONDS) * 1000 };
    return { token };
  }
}
