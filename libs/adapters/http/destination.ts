import { hash } from 'node:crypto';
import { unescape } from 'node:querystring';
import { createSecureContext, type SecureContext } from 'node:tls';
import { LRUCache } from 'lru-cache';
import type { TlsSettings } from '#domain/endpoint.js';

/** Where a connection goes, and as whom. Requests share connections only if they share `key`. */
export interface Destination {
  key: string;
  origin: string;
  /** An IPv6 address has no brackets. */
  hostname: string;
  port: number;
  isTls: boolean;
  secureContext(): SecureContext;
}

const contexts = new LRUCache<string, SecureContext, TlsSettings>({
  max: 1000,
  memoMethod(_fingerprint, _stale, { context: { ca, cert, key } }) {
    const secure = createSecureContext({ cert, key });
    // The `ca` option would replace the public authorities, which the token URL may still need.
    if (ca) (secure.context as { addCACert(pem: string): void }).addCACert(ca);
    return secure;
  },
});

export function destinationOf(url: URL, tls?: TlsSettings): Destination {
  const isTls = url.protocol === 'https:';
  const fingerprint = tls ? hash('sha256', JSON.stringify(tls)) : '';
  return {
    key: `${url.origin} ${fingerprint}`,
    origin: url.origin,
    hostname: url.hostname.replace(/^\[|\]$/g, ''),
    port: Number(url.port || (isTls ? 443 : 80)),
    isTls,
    secureContext: () => contexts.memo(fingerprint, { context: tls ?? {} }),
  };
}

export const pathOf = (url: URL): string => url.pathname + url.search;

export const basicAuthorization = (user: string, password: string): string =>
  `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`;

export const userinfoAuthorization = ({ username, password }: URL): string | undefined =>
  username || password ? basicAuthorization(unescape(username), unescape(password)) : undefined;
