import { DAY_MS } from '#domain/time.js';
import { type Adapter, isPing } from '../adapter.js';
import { AD_CONSENT, CREDENTIAL, PARTNER_ID, PING_EVENT_CODE } from '../conversion/config-schemas.js';
import { type Conversion, conversionOf, required, requireIdentifier } from '../conversion/conversion.js';
import { EventNames, type NamingConfig } from '../conversion/event-names.js';
import { email, hashed, lowerCase, phoneDigits } from '../conversion/identifiers.js';
import { isObject, isSuccess, jsonOf, jsonPost } from '../http/message.js';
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

interface MetaConfig extends NamingConfig {
  pixelId: string;
  accessToken: string;
  actionSource?: string;
  testEventCode?: string;
}

// `app` and `business_messaging` need fields that a conversion does not have.
const ACTION_SOURCES = ['website', 'email', 'phone_call', 'chat', 'physical_store', 'system_generated', 'other'];
const NAMES = new EventNames(/^.{1,50}$/u, '1 to 50 characters');

const isThrottling = (code: number): boolean => [4, 17, 32, 613].includes(code) || (code >= 80000 && code <= 80014);
const TOKEN_CODES = [102, 190];
const PASSING_CODES = [1, 2, 341, 368];

const listOf = (hash: string | undefined) => hash && [hash];

function userDataOf({ user }: Conversion) {
  const identifiers = {
    em: listOf(hashed(user.email, email)),
    ph: listOf(hashed(user.phone, phoneDigits)),
    external_id: listOf(hashed(user.externalId)),
    client_ip_address: user.ip,
    fbc: user.fbc,
    fbp: user.fbp,
  };
  requireIdentifier(Object.values(identifiers), 'email, phone, externalId, ip, fbc or fbp');
  return {
    ...identifiers,
    fn: listOf(hashed(user.firstName, lowerCase)),
    ln: listOf(hashed(user.lastName, lowerCase)),
    client_user_agent: user.userAgent,
  };
}

/** Meta's Conversions API. One event a request, since one bad event fails all that travel with it. */
export const meta: Adapter<MetaConfig> = {
  rules: { defaultConsent: AD_CONSENT, maxAgeSeconds: (7 * DAY_MS) / 1000 },
  configSchema: {
    type: 'object',
    properties: {
      pixelId: PARTNER_ID,
      accessToken: CREDENTIAL,
      eventNames: NAMES.schema,
      actionSource: { enum: ACTION_SOURCES },
      testEventCode: PARTNER_ID,
    },
    required: ['pixelId', 'accessToken'],
    additionalProperties: false,
  },
  defaultUrl: ({ pixelId }) => `https://graph.facebook.com/v24.0/${pixelId}/events`,

  request(delivery, config) {
    const name = NAMES.nameOf(delivery, config);
    const conversion = conversionOf(delivery);
    const { value, currency, url, orderId, user } = conversion;
    const actionSource = config.actionSource ?? (url || user.userAgent ? 'website' : 'other');
    if (actionSource === 'website') {
      required(url, 'data.url', 'for a website event');
      required(user.userAgent, 'data.user.userAgent', 'for a website event');
    }
    if (name === 'Purchase') required(value, 'data.value', 'for a Purchase');

    const event = {
      event_name: name,
      event_time: Math.floor(conversion.atMs / 1000),
      event_id: conversion.dedupId,
      action_source: actionSource,
      event_source_url: url,
      user_data: userDataOf(conversion),
      custom_data: currency || orderId ? { value, currency, order_id: orderId } : undefined,
    };
    return jsonPost(targetOf(delivery.endpoint).path, {
      data: [event],
      test_event_code: config.testEventCode ?? (isPing(delivery) ? PING_EVENT_CODE : undefined),
      access_token: config.accessToken,
    });
  },

  judge(response, { nowMs }) {
    const { events_received: received, error } = jsonOf(response);
    if (isObject(error) && typeof error.code === 'number') {
      const { code } = error;
      if (isThrottling(code)) return throttled(response, nowMs);
      if (TOKEN_CODES.includes(code)) return CREDENTIALS;
      const isPassing = PASSING_CODES.includes(code) || error.is_transient === true || isPassingStatus(response);
      return isPassing ? tryAgain(response, nowMs) : permanent(`Meta answered error ${code}`);
    }
    if (!isSuccess(response)) return failureByStatus(response, nowMs);
    if (typeof received !== 'number') return tryAgain(response, nowMs);
    return received > 0 ? DELIVERED : permanent('Meta received no event');
  },
};
