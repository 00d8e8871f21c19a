import type { Endpoint } from '#domain/endpoint.js';
import { invalid } from '#domain/refusal.js';
import { type Adapter, isPing } from '../adapter.js';
import { AD_CONSENT } from '../conversion/config-schemas.js';
import { isSuccess } from '../http/message.js';
import { memoize } from '../memoize.js';
import { maskUrl } from '../url-credentials.js';
import { UrlTemplate } from '../url-template.js';
import { DELIVERED, failureByStatus, isPassingStatus } from '../verdicts.js';

interface PostbackConfig {
  method?: 'GET' | 'POST';
  body?: 'raw';
}

const templatesOf = memoize(({ settings: { endpoint } }: Endpoint) => {
  const sent = new UrlTemplate(endpoint);
  return { sent, shown: maskUrl(endpoint) === endpoint ? sent : new UrlTemplate(maskUrl(endpoint)) };
});

/** A URL with macros, as affiliate and attribution networks take. */
export const postback: Adapter<PostbackConfig> = {
  rules: { defaultConsent: AD_CONSENT },
  configSchema: {
    type: 'object',
    properties: { method: { enum: ['GET', 'POST'] }, body: { enum: ['raw'] } },
    additionalProperties: false,
  },

  check({ method, body }, url) {
    if (body && method !== 'POST') throw invalid('config.body', 'needs config.method to be POST');
    new UrlTemplate(url);
  },

  request(delivery, { method = 'GET', body }) {
    const { event, endpoint } = delivery;
    const { sent, shown } = templatesOf(endpoint);
    // Any call of the URL itself may be counted and paid for, so a ping only shows that the host answers.
    if (isPing(delivery)) return { method: 'HEAD', path: '/', headers: [], expandedUrl: `${shown.head}/` };
    const path = sent.expand(event);
    const expandedUrl = shown.head + (shown === sent ? path : shown.expand(event));
    return { method, path, headers: [], body: body && event.data, expandedUrl };
  },

  judge(response, delivery) {
    const isDelivered = isPing(delivery) ? !isPassingStatus(response) : isSuccess(response);
    return isDelivered ? DELIVERED : failureByStatus(response, delivery.nowMs);
  },
};
