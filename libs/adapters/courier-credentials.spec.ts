import { newAuthority } from '#local/certificates.js';
import { deliveryTo, endpointAt, LOOPBACK } from '../../test/support/deliveries.js';
import { startProxy } from '../../test/support/proxy.js';
import { startReceiver } from '../../test/support/receiver.js';
import { Courier } from './courier.js';
import { NameResolver } from './http/name-resolver.js';

const opened = [];
const kept = (resource) => (opened.push(resource), resource);
afterEach(() => Promise.all(opened.splice(0).map((resource) => resource.close())));

const loopback = async () => ['127.0.0.1'];
const newCourier = (outbound = {}) =>
  kept(new Courier({ allowNetworks: LOOPBACK, ...outbound }, new NameResolver(loopback, loopback)));
const attemptAt = async (courier, url, settings?) =>
  (await courier.deliver(deliveryTo(endpointAt(url, settings)))).attempt;
const { ca, server, client } = newAuthority();

describe('TLS', () => {
  it("trusts a private CA for the endpoint that names it, and for no other's", async () => {
    const [courier, { url }] = [newCourier(), kept(await startReceiver({ tls: server }))];
    expect((await attemptAt(courier, url, { tls: { ca } })).statusCode).toBe(200);
    expect((await attemptAt(courier, url)).error).toMatch(/^TLS failed: .*\(UNABLE_TO_VERIFY_LEAF_SIGNATURE\)$/);
  });

  it('checks the name on the certificate', async () => {
    const { port } = kept(await startReceiver({ tls: server }));
    expect((await attemptAt(newCourier(), `https://receiver.test:${port}`, { tls: { ca } })).statusCode).toBe(200);
    expect((await attemptAt(newCourier(), `https://other.test:${port}`, { tls: { ca } })).error).toMatch(
      /another host/,
    );
  });

  it("never lends one endpoint's client certificate to another", async () => {
    const courier = newCourier();
    const { url, requests } = kept(await startReceiver({ tls: { ...server, ca, requestCert: true } }));
    expect((await attemptAt(courier, url, { tls: { ca, ...client } })).statusCode).toBe(200);
    expect((await attemptAt(courier, url, { tls: { ca } })).error).toMatch(/^TLS failed: .*certificate required/);
    expect(requests).toHaveLength(1);
  });

  it('says so when the port does not speak it', async () => {
    const { port } = kept(await startReceiver());
    expect((await attemptAt(newCourier(), `https://127.0.0.1:${port}`)).error).toMatch(
      /^TLS failed: wrong version number/,
    );
  });
});

describe('OAuth2', () => {
  async function setUp({ oauth2 = {}, expiresIn = 3600, outbound = {} } = {}) {
    const [issuer, receiver] = [kept(await startReceiver()), kept(await startReceiver({ host: '::1' }))];
    issuer.answer(() => ({ body: { access_token: `token-${issuer.requests.length}`, expires_in: expiresIn } }));
    const settings = {
      tokenUrl: `${issuer.url}/token`,
      clientId: 'id:1',
      clientSecret: 's3cret',
      scope: 'a b',
      ...oauth2,
    };
    const [courier, endpoint] = [newCourier(outbound), endpointAt(receiver.url, { oauth2: settings })];
    const tokens = () => receiver.requests.map(({ headers }) => headers.authorization);
    return { issuer, receiver, tokens, deliver: () => courier.deliver(deliveryTo(endpoint)) };
  }

  it('asks once for a token that many requests need', async () => {
    const { issuer, tokens, deliver } = await setUp();
    await Promise.all(Array.from({ length: 20 }, deliver));
    await deliver();
    expect(tokens()).toEqual(Array(21).fill('Bearer token-1'));
    expect(issuer.requests).toMatchObject([
      { text: 'grant_type=client_credentials&scope=a+b', headers: { authorization: `Basic ${btoa('id%3A1:s3cret')}` } },
    ]);
  });

  it('renews a token that has expired, with credentials in the body if asked', async () => {
    const { issuer, tokens, deliver } = await setUp({ expiresIn: 0, oauth2: { clientAuth: 'body' } });
    await deliver().then(deliver);
    expect(tokens()).toEqual(['Bearer token-1', 'Bearer token-2']);
    expect(issuer.requests[0].text).toContain('client_id=id%3A1&client_secret=s3cret');
  });

  it('replaces a revoked token within the attempt, but only once', async () => {
    const { receiver, tokens, deliver } = await setUp();
    receiver.answer(200, 401, 200, ({ headers }) => ({ status: 401, body: headers.authorization }));
    expect((await deliver().then(deliver)).verdict.kind).toBe('delivered');
    const { verdict, attempt } = await deliver();
    expect([verdict.kind, String(attempt.excerpt)]).toEqual(['retry', 'Bearer *******']);
    expect(tokens().map((token) => token.at(-1))).toEqual(['1', '1', '2', '2', '3']);
  });

  it.each([
    [{ status: 401, body: { error: 'invalid_client' } }, 'the token URL answered 401 (invalid_client)'],
    [{ status: 400, body: { error: 'wrong secret s3cret' } }, 'the token URL answered 400'],
    [{ body: { access_token: 'a\r\nb: c' } }, 'the answer has no usable access_token'],
  ])('sends nothing without a token, and asks again next time (%#)', async (reply, cause) => {
    const { issuer, tokens, deliver } = await setUp();
    issuer.answer(reply, { body: { access_token: 'good' } });
    expect(await deliver()).toMatchObject({
      verdict: { kind: 'retry' },
      attempt: { error: `OAuth2 token request failed: ${cause}` },
    });
    await deliver();
    expect(tokens()).toEqual(['Bearer good']);
  });

  it('puts the token URL behind the address guard', async () => {
    const { issuer, deliver } = await setUp({ outbound: { allowNetworks: ['::1/128'] } });
    expect((await deliver()).attempt.error).toMatch(/^OAuth2 token request failed: blocked by the address guard/);
    expect(issuer.connections).toBe(0);
  });
});

describe('the outbound proxy', () => {
  it.each([undefined, server])('is given the address that the guard passed, not the name (%#)', async (tls) => {
    const [proxy, { url, port }] = [kept(await startProxy()), kept(await startReceiver({ tls }))];
    const attempt = await attemptAt(newCourier({ proxyUrl: proxy.url }), url.replace('127.0.0.1', 'receiver.test'), {
      tls: { ca },
    });
    expect([attempt.statusCode, proxy.tunnels]).toEqual([200, [`127.0.0.1:${port}`]]);
  });

  it('is no way around the guard', async () => {
    const [proxy, { port }] = [kept(await startProxy()), kept(await startReceiver())];
    const { error } = await attemptAt(
      newCourier({ proxyUrl: proxy.url, allowNetworks: [] }),
      `https://receiver.test:${port}`,
    );
    expect([error, proxy.tunnels]).toEqual([expect.stringMatching(/^blocked by the address guard/), []]);
  });

  it('is named when it refuses', async () => {
    const [proxy, { url }] = [kept(await startProxy()), kept(await startReceiver())];
    const { error } = await attemptAt(newCourier({ proxyUrl: proxy.url.replace('malote', 'other') }), url);
    expect(error).toBe('the outbound proxy answered 407');
  });
});
