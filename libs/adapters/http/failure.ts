export type Stage = 'lookup' | 'proxy' | 'connect' | 'handshake' | 'headers' | 'body';

/** A failure whose message is already fit for the attempt history. */
export class SendFailure extends Error {}

const DOING: Record<Stage, string> = {
  lookup: 'during the DNS lookup',
  proxy: 'while connecting through the outbound proxy',
  connect: 'while connecting',
  handshake: 'during the TLS handshake',
  headers: 'while waiting for the response',
  body: 'while reading the response body',
};

const CAUSES: Record<string, string> = {
  ECONNREFUSED: 'connection refused',
  ECONNRESET: 'connection reset',
  EPIPE: 'connection reset',
  ETIMEDOUT: 'connection timed out',
  EHOSTUNREACH: 'host unreachable',
  ENETUNREACH: 'network unreachable',
  UND_ERR_SOCKET: 'connection closed by the receiver',
  UND_ERR_HEADERS_OVERFLOW: 'response headers too large',
  UND_ERR_RES_CONTENT_LENGTH_MISMATCH: 'response ended short of its Content-Length',
};

type NetworkError = Error & { code?: string; reason?: string };

export const isHangUp = ({ code }: NetworkError): boolean =>
  code === 'ECONNRESET' || code === 'EPIPE' || code === 'UND_ERR_SOCKET';

export const isTlsError = ({ code = '' }: NetworkError): boolean => code.startsWith('ERR_SSL_');

export const describeTimeout = (stage: Stage): string => `timeout ${DOING[stage]}`;

/** Never quotes the request or the response, since the cause is stored and logged in the clear. */
export function describeFailure(error: NetworkError, stage: Stage): string {
  const { code = error.name, message } = error;
  if (error instanceof SendFailure) return message;
  if (stage === 'lookup') return `DNS lookup failed${code === 'ENOTFOUND' ? ': no such host' : ''} (${code})`;
  if (error.name === 'HTTPParserError') return 'the response is not valid HTTP';
  if (message === 'bad response' || message === 'bad upgrade') return 'unrequested HTTP 100 or 101 response';
  if (code in CAUSES) return `${CAUSES[code]} ${DOING[stage]}${code.startsWith('E') ? ` (${code})` : ''}`;
  if (code === 'ERR_TLS_CERT_ALTNAME_INVALID') return `TLS failed: the certificate is for another host (${code})`;
  // With TLS 1.3, a receiver turns down a client certificate only after the handshake.
  if (stage === 'handshake' || isTlsError(error)) return `TLS failed: ${error.reason ?? message} (${code})`;
  return `${code} ${DOING[stage]}`;
}
