import { createHmac, createSecretKey } from 'node:crypto';
import type { SigningSecrets } from '#domain/endpoint.js';
import { idempotencyKeyOf } from '#domain/event.js';
import { timeOf } from '#domain/ids.js';
import { isoTime } from '#domain/time.js';
import type { Adapter } from '../adapter.js';
import { enveloper } from '../envelope.js';
import { memoize } from '../memoize.js';
import { targetOf } from '../target.js';
import { receiverVerdict } from '../verdicts.js';

/** The whole secret is the key, prefix included. Their verifiers read one signature, so rotation has no overlap. */
const keyOf = memoize(({ current }: SigningSecrets) => createSecretKey(current, 'utf8'));

const envelopeOf = enveloper((header) => {
  const createdAt = isoTime(timeOf(header.id));
  const correlationId = JSON.stringify(idempotencyKeyOf(header));
  return [
    `{"id":"${header.id}","type":${JSON.stringify(header.type)},"source":"api","payload":{"object":`,
    `},"correlationId":${correlationId},"createdAt":"${createdAt}","updatedAt":"${createdAt}"}`,
  ];
});

/** For receivers written against Selectwin's webhooks. */
export const selectwin: Adapter<object> = {
  rules: { defaultConsent: [] },
  ownHeaders: ['signature', 'signature-v1', 'timestamp', 'event', 'event-id', 'delivery'].map(
    (name) => `x-selectwin-${name}`,
  ),
  configSchema: { type: 'object', properties: {}, additionalProperties: false },

  request({ event, endpoint, dispatchId, nowMs }) {
    const body = envelopeOf(event);
    const timestamp = String(Math.floor(nowMs / 1000));
    const sign = (prefix: string) =>
      createHmac('sha256', keyOf(endpoint.secrets)).update(prefix).update(body).digest('hex');
    const headers = [
      ...['x-selectwin-signature', `sha256=${sign('')}`],
      ...['x-selectwin-signature-v1', `t=${timestamp},v1=${sign(`${timestamp}.`)}`],
      ...['x-selectwin-timestamp', timestamp],
      ...['x-selectwin-event', event.header.type],
      ...['x-selectwin-event-id', event.header.id],
      ...['x-selectwin-delivery', dispatchId],
    ];
    return { method: 'POST', path: targetOf(endpoint).path, headers, body };
  },

  judge: (response, { nowMs }) => receiverVerdict(response, nowMs),
};
