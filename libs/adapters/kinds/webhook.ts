import { createHmac, createSecretKey, type KeyObject } from 'node:crypto';
import type { SigningSecrets } from '#domain/endpoint.js';
import { isoTime } from '#domain/time.js';
import { type Adapter, occurredAtMsOf } from '../adapter.js';
import { enveloper } from '../envelope.js';
import { memoize } from '../memoize.js';
import { secretBytesOf } from '../secrets.js';
import { targetOf } from '../target.js';
import { receiverVerdict } from '../verdicts.js';

interface WebhookConfig {
  body?: 'envelope' | 'raw';
  headerPrefix?: 'webhook' | 'svix';
}

const keysOf = memoize(({ current, previous }: SigningSecrets) => ({
  current: createSecretKey(secretBytesOf(current)),
  previous: previous && { key: createSecretKey(secretBytesOf(previous.secret)), untilMs: previous.untilMs },
}));

const sign = (key: KeyObject, prefix: string, body: Buffer): string =>
  `v1,${createHmac('sha256', key).update(prefix).update(body).digest('base64')}`;

const envelopeOf = enveloper((header) => {
  const timestamp = isoTime(occurredAtMsOf(header));
  return [`{"id":"${header.id}","type":${JSON.stringify(header.type)},"timestamp":"${timestamp}","data":`, '}'];
});

/** Standard Webhooks 1.0. */
export const webhook: Adapter<WebhookConfig> = {
  rules: { defaultConsent: [] },
  ownHeaders: ['webhook', 'svix'].flatMap((prefix) => [`${prefix}-id`, `${prefix}-timestamp`, `${prefix}-signature`]),
  configSchema: {
    type: 'object',
    properties: { body: { enum: ['envelope', 'raw'] }, headerPrefix: { enum: ['webhook', 'svix'] } },
    additionalProperties: false,
  },

  request({ event, endpoint, nowMs }, config) {
    const { id } = event.header;
    const body = config.body === 'raw' ? event.data : envelopeOf(event);
    // Receivers refuse old timestamps and deduplicate by id: one belongs to the attempt, the other to the event.
    const timestamp = String(Math.floor(nowMs / 1000));
    const prefix = `${id}.${timestamp}.`;
    const { current, previous } = keysOf(endpoint.secrets);
    let signature = sign(current, prefix, body);
    if (previous && nowMs < previous.untilMs) signature += ` ${sign(previous.key, prefix, body)}`;

    const headers = ['webhook-id', id, 'webhook-timestamp', timestamp, 'webhook-signature', signature];
    if (config.headerPrefix === 'svix')
      headers.push('svix-id', id, 'svix-timestamp', timestamp, 'svix-signature', signature);
    return { method: 'POST', path: targetOf(endpoint).path, headers, body };
  },

  judge: (response, { nowMs }) => receiverVerdict(response, nowMs),
};
