import { invalid } from '#domain/refusal.js';
import { type Adapter, type Delivery, InvalidPayload, isPing } from '../adapter.js';
import { AD_CONSENT, CREDENTIAL, PARTNER_ID } from '../conversion/config-schemas.js';
import { type Conversion, conversionOf, required } from '../conversion/conversion.js';
import { EventNames, type NamingConfig } from '../conversion/event-names.js';
import { e164, googleEmail, hashed } from '../conversion/identifiers.js';
import { isSuccess, jsonOf, jsonPost } from '../http/message.js';
import { targetOf } from '../target.js';
import { DELIVERED, failureByStatus, permanent } from '../verdicts.js';

interface Ga4Config extends NamingConfig {
  apiSecret: string;
  measurementId?: string;
  firebaseAppId?: string;
}

const RESERVED_NAMES = [
  'ad_(activeview|click|exposure|query|reward)',
  'adunit_exposure',
  'app_(clear_data|exception|install|remove|update|upgrade)',
  'app_store_(refund|subscription_(cancel|convert|renew))',
  'dynamic_link_(app_open|app_update|first_open)',
  'notification_(dismiss|foreground|open|receive|send)',
  'first_(open|visit)|error|os_update|session_start|user_engagement',
  '(firebase|ga|google)_.*',
];
const APP_ONLY_NAMES = ['ad_impression', 'in_app_purchase', 'screen_view'];
const NAMES = new EventNames(
  new RegExp(`^(?!(${RESERVED_NAMES.join('|')})$)[A-Za-z]\\w{0,39}$`, 'u'),
  'a letter, then up to 39 letters, digits or _, and not a name that Google reserves',
);
const MAX_PAGE_LOCATION = 1000;

function within(length: number, field: string, text: string | undefined): string | undefined {
  if (text && text.length > length) throw new InvalidPayload(`${field} must be at most ${length} characters`);
  return text;
}

function instanceOf({ user }: Conversion, { firebaseAppId }: Ga4Config) {
  if (!firebaseAppId) {
    return {
      client_id: within(256, 'data.user.clientId', required(user.clientId, 'data.user.clientId', 'for a web stream')),
    };
  }
  const id = required(user.appInstanceId, 'data.user.appInstanceId', 'for an app stream');
  if (!/^[0-9a-f]{32}$/i.test(id)) throw new InvalidPayload('data.user.appInstanceId must be 32 hex digits');
  return { app_instance_id: id };
}

function userDataOf({ user }: Conversion) {
  const [email, phone] = [hashed(user.email, googleEmail), hashed(user.phone, e164)];
  if (!email && !phone) return undefined;
  return { sha256_email_address: email && [email], sha256_phone_number: phone && [phone] };
}

/** A ping goes to the validation server, which records nothing. */
function pathOf(delivery: Delivery, { apiSecret, measurementId, firebaseAppId }: Ga4Config): string {
  const [, path = '', ownQuery] = /^([^?]*)(.*)$/.exec(targetOf(delivery.endpoint).path)!;
  const query = new URLSearchParams(ownQuery);
  query.set(firebaseAppId ? 'firebase_app_id' : 'measurement_id', firebaseAppId ?? measurementId!);
  query.set('api_secret', apiSecret);
  return `${isPing(delivery) ? path.replace(/(\/debug)?\/mp\/collect$/, '/debug/mp/collect') : path}?${query.toString()}`;
}

/** GA4's Measurement Protocol. It answers 2xx to what it then drops, so every rule is checked before sending. */
export const ga4: Adapter<Ga4Config> = {
  rules: { defaultConsent: AD_CONSENT, maxAgeSeconds: 72 * 3600, isGoogle: true },
  configSchema: {
    type: 'object',
    properties: {
      apiSecret: CREDENTIAL,
      measurementId: {
        type: 'string',
        pattern: '^G-[\\w-]{1,50}$',
        description: 'a measurement id, such as G-12345ABCDE',
      },
      firebaseAppId: PARTNER_ID,
      eventNames: NAMES.schema,
    },
    required: ['apiSecret'],
    additionalProperties: false,
  },
  defaultUrl: () => 'https://www.google-analytics.com/mp/collect',

  check({ measurementId, firebaseAppId }) {
    if (!measurementId && !firebaseAppId) throw invalid('config.measurementId', 'or config.firebaseAppId is required');
    if (measurementId && firebaseAppId)
      throw invalid('config.firebaseAppId', 'cannot be used with config.measurementId');
  },

  request(delivery, config) {
    const name = NAMES.nameOf(delivery, config);
    if (config.measurementId && APP_ONLY_NAMES.includes(name))
      throw new InvalidPayload(`type ${name} needs an app stream`);
    const conversion = conversionOf(delivery);
    const { value, currency, url, orderId, user } = conversion;
    // GA4 counts purchases with one transaction id once, which is all the deduplication it has.
    const transactionId = orderId
      ? within(100, 'data.orderId', orderId)
      : within(100, 'idempotencyKey', name === 'purchase' ? conversion.dedupId : undefined);
    const { ad_user_data, ad_personalization } = delivery.event.header.consent ?? {};
    const params = { value, currency, transaction_id: transactionId, page_location: url?.slice(0, MAX_PAGE_LOCATION) };

    return jsonPost(pathOf(delivery, config), {
      ...instanceOf(conversion, config),
      user_id: within(256, 'data.user.externalId', user.externalId),
      timestamp_micros: Math.floor(conversion.atMs) * 1000,
      consent: { ad_user_data: ad_user_data?.toUpperCase(), ad_personalization: ad_personalization?.toUpperCase() },
      user_data: ad_user_data === 'denied' ? undefined : userDataOf(conversion),
      events: [{ name, params }],
    });
  },

  judge(response, { nowMs }) {
    if (!isSuccess(response)) return failureByStatus(response, nowMs);
    const { validationMessages: problems } = response.body.length > 0 ? jsonOf(response) : {};
    return Array.isArray(problems) && problems.length > 0 ? permanent('GA4 found the event invalid') : DELIVERED;
  },
};
