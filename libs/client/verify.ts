import { Webhook, WebhookVerificationError } from 'standardwebhooks';
import { dataJsonIn } from './raw-data.js';

export { WebhookVerificationError };

export interface VerifiedWebhook<Data = unknown> {
  /** The event's id: the same on every attempt, resend and replay, so deduplicate by it. */
  id: string;
  type: string;
  timestamp: string;
  data: Data;
  /** `data` as it was published. */
  readonly dataJson: string;
}

export type WebhookHeaders = Headers | Record<string, string | string[] | undefined>;

const isFetchHeaders = (headers: WebhookHeaders): headers is Headers => typeof headers.get === 'function';

/**
 * Checks the signature and the age of a request, and throws `WebhookVerificationError` if either is wrong. The body
 * must be the bytes that arrived, not JSON that was parsed and written again. With several secrets, any one will do.
 */
export function verifySignature(body: string | Uint8Array, headers: WebhookHeaders, secrets: string | string[]): void {
  const plain = (isFetchHeaders(headers) ? Object.fromEntries(headers) : headers) as Record<string, string>;
  let refusal: unknown = new WebhookVerificationError('No secret was given');
  for (const secret of [secrets].flat()) {
    try {
      return void new Webhook(secret).verify(body, plain, { jsonParse: false });
    } catch (error) {
      refusal = error;
    }
  }
  throw refusal;
}

/** Verifies a request to a `webhook` endpoint and reads its event. For `{"body":"raw"}`, use `verifySignature`. */
export function verifyWebhook<Data = unknown>(
  body: string | Uint8Array,
  headers: WebhookHeaders,
  secrets: string | string[],
): VerifiedWebhook<Data> {
  verifySignature(body, headers, secrets);
  const text = typeof body === 'string' ? body : new TextDecoder().decode(body);
  const event = JSON.parse(text) as VerifiedWebhook<Data>;
  return Object.defineProperty(event, 'dataJson', { get: () => dataJsonIn(text) });
}
