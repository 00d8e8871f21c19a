import { type Adapter, type Delivery, isPing } from '../adapter.js';
import { AD_CONSENT, CREDENTIAL, PARTNER_ID, PING_EVENT_CODE } from '../conversion/config-schemas.js';
import { type Conversion, conversionOf, required, requireIdentifier } from '../conversion/conversion.js';
import { EventNames, type NamingConfig } from '../conversion/event-names.js';
import { e164, email, hashed } from '../conversion/identifiers.js';
import { isSuccess, jsonOf, jsonPost } from '../http/message.js';
import { targetOf } from '../target.js';
import {
  CREDENTIALS,
  DELIVERED,
  failureByStatus,
  isPassingStatus,
  permanent,
  throttled,
  tryAgain,
} from '../verdicts.js';

interface TikTokConfig extends NamingConfig {
  pixelCode: string;
  accessToken: string;
  eventSource?: 'web' | 'offline';
  limitedDataUse?: boolean;
  testEventCode?: string;
}

const NAMES = new EventNames(/^[A-Za-z][\w-]{0,49}$/u, 'a letter, then up to 49 letters, digits, _ or -');

const THROTTLING_CODES = [40016, 40100, 40132, 61000];
const TOKEN_CODES = [40102, 40104, 40105];
const isPassing = (code: number): boolean => (code >= 50000 && code < 60000) || code === 60001;

function userOf({ user }: Conversion, { event: { attribution } }: Delivery) {
  const identifiers = {
    email: hashed(user.email, email),
    phone: hashed(user.phone, e164),
    external_id: hashed(user.externalId),
    ttclid: user.ttclid ?? (attribution?.channel?.toLowerCase() === 'tiktok' ? attribution.clickId : undefined),
    ttp: user.ttp,
    ip: user.ip,
  };
  requireIdentifier(Object.values(identifiers), 'email, phone, externalId, ttclid, ttp or ip');
  return { ...identifiers, user_agent: user.userAgent };
}

/** TikTok's Events API 1.3. */
export const tiktok: Adapter<TikTokConfig> = {
  rules: { defaultConsent: AD_CONSENT },
  ownHeaders: ['access-token'],
  configSchema: {
    type: 'object',
    properties: {
      pixelCode: PARTNER_ID,
      accessToken: CREDENTIAL,
      eventNames: NAMES.schema,
      eventSource: { enum: ['web', 'offline'] },
      limitedDataUse: { type: 'boolean' },
      testEventCode: PARTNER_ID,
    },
    required: ['pixelCode', 'accessToken'],
    additionalProperties: false,
  },
  defaultUrl: () => 'https://business-api.tiktok.com/open_api/v1.3/event/track/',

  request(delivery, config) {
    const { eventSource = 'web' } = config;
    const name = NAMES.nameOf(delivery, config);
    const conversion = conversionOf(delivery);
    const { value, currency, url, orderId } = conversion;
    const event = {
      event: name,
      event_time: Math.floor(conversion.atMs / 1000),
      event_id: conversion.dedupId,
      user: userOf(conversion, delivery),
      page: eventSource === 'web' ? { url: required(url, 'data.url', 'for a web event') } : undefined,
      properties: { value, currency, order_id: orderId },
      limited_data_use: config.limitedDataUse,
    };
    const body = {
      event_source: eventSource,
      event_source_id: config.pixelCode,
      test_event_code: config.testEventCode ?? (isPing(delivery) ? PING_EVENT_CODE : undefined),
      data: [event],
    };
    return jsonPost(targetOf(delivery.endpoint).path, body, ['access-token', config.accessToken]);
  },

  /** The code decides, not the status: throttling comes as a 401, and most failures as a 200. */
  judge(response, { nowMs }) {
    const { code } = jsonOf(response);
    if (typeof code === 'number' && code !== 0) {
      if (THROTTLING_CODES.includes(code)) return throttled(response, nowMs);
      if (TOKEN_CODES.includes(code)) return CREDENTIALS;
      const mayPass = isPassing(code) || isPassingStatus(response);
      return mayPass ? tryAgain(response, nowMs) : permanent(`TikTok answered code ${code}`);
    }
    if (!isSuccess(response)) return failureByStatus(response, nowMs);
    return code === 0 ? DELIVERED : tryAgain(response, nowMs);
  },
};
