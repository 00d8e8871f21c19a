import { createPrivateKey, X509Certificate } from 'node:crypto';
import { createSecureContext } from 'node:tls';
import type { TlsSettings } from '#domain/endpoint.js';
import { invalid } from '#domain/refusal.js';

const CERTIFICATE = /-----BEGIN CERTIFICATE-----[^-]*-----END CERTIFICATE-----/g;

function orRefuse<T>(field: string, problem: string, read: () => T): T {
  try {
    return read();
  } catch {
    throw invalid(field, problem);
  }
}

/** Keeps the certificates alone: they are shown by the API, and a PEM file often holds the private key too. */
const certificatesIn = (field: string, pem: string): string =>
  orRefuse(field, 'must be one or more certificates in PEM', () =>
    (pem.match(CERTIFICATE) ?? ['']).map((block) => new X509Certificate(block).toString()).join(''),
  );

export function checkTls({ ca, cert, key }: TlsSettings): TlsSettings {
  const tls = { ca: ca && certificatesIn('tls.ca', ca), cert: cert && certificatesIn('tls.cert', cert), key };
  if (!tls.cert && !key) return tls;
  if (!tls.cert) throw invalid('tls.cert', 'is required with tls.key');
  if (!key) throw invalid('tls.key', 'is required with tls.cert');

  const privateKey = orRefuse('tls.key', 'must be a private key in PEM, with no passphrase', () =>
    createPrivateKey({ key, passphrase: '' }),
  );
  if (!new X509Certificate(tls.cert).checkPrivateKey(privateKey)) throw invalid('tls.key', 'does not match tls.cert');
  orRefuse('tls.cert', 'is too weak for TLS', () => createSecureContext({ cert: tls.cert, key }));
  return tls;
}
