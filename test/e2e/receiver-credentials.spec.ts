import { newAuthority } from '#local/certificates.js';
import { eventually, type Malote, startMalote, startReceiver } from '../support/index.js';
import { startProxy } from '../support/proxy.js';

const { ca, server, client } = newAuthority();

describe('behind an outbound proxy', () => {
  let malote: Malote;
  let proxy;
  beforeAll(async () => {
    proxy = await startProxy();
    malote = await startMalote({ env: { MALOTE_OUTBOUND_PROXY: proxy.url } });
  });
  afterAll(() => Promise.all([malote.close(), proxy.close()]));

  it('a receiver with a private CA, client certificates and OAuth2 is reached once each is set', async () => {
    const merchant = await malote.newMerchant();
    const receiver = await startReceiver({ tls: { ...server, ca, requestCert: true } });
    const issuer = await startReceiver({ tls: server });
    issuer.answer({ body: { access_token: 'issued-token', token_type: 'Bearer', expires_in: 600 } });
    receiver.answer(({ headers }) => (headers.authorization === 'Bearer issued-token' ? 200 : 401));
    const { id } = await merchant.newEndpoint(receiver.url, { retrySchedule: [] });

    async function attemptAfter(changes: object) {
      const saved = await merchant.patch(`/v1/webhooks/endpoints/${id}`, changes);
      expect([saved.status, saved.text]).toEqual([200, expect.not.stringMatching(/PRIVATE KEY|client-secret/)]);
      const event = await merchant.publish();
      return eventually(async () => {
        const [dispatch] = (await merchant.get(`/v1/webhooks/events/${event.id}`)).json.dispatches;
        const [{ error, responseStatusCode }] = (await merchant.get(`/v1/webhooks/dispatches/${dispatch.id}`)).json
          .history;
        return error ?? responseStatusCode;
      });
    }
    try {
      expect(await attemptAfter({ name: 'Bank' })).toMatch(/^TLS failed: .*(SELF_SIGNED|UNABLE_TO_VERIFY)/);
      expect(await attemptAfter({ tls: { ca } })).toMatch(/^TLS failed: .*certificate required/);
      expect(await attemptAfter({ tls: { ca, ...client } })).toBe(401);
      expect(
        await attemptAfter({ oauth2: { tokenUrl: issuer.url, clientId: 'id', clientSecret: 'client-secret' } }),
      ).toBe(200);
    } finally {
      await Promise.all([receiver.close(), issuer.close()]);
    }
    expect(proxy.tunnels).toHaveLength(receiver.connections + issuer.connections);
    expect(malote.logs).not.toMatch(/issued-token|client-secret|PRIVATE KEY|p%40ss/);
  });
});
