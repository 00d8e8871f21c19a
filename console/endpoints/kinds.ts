import type { Field } from './form/fields.js';

export interface Kind {
  label: string;
  about: string;
  isSigned?: boolean;
  /** Its URL, and then its `config`. */
  fields: Field[];
}

const URL: Field = { path: 'endpoint', label: 'URL', required: true, placeholder: 'https://shop.example/hooks' };
const PARTNER_URL: Field = {
  ...URL,
  required: false,
  placeholder: 'The partner’s own',
  description: 'Set it to send to a stand-in.',
};
const ACCESS_TOKEN: Field = { path: 'config.accessToken', label: 'Access token', required: true };
const TEST_CODE: Field = { path: 'config.testEventCode', label: 'Test event code' };

const eventNames = (example: string): Field => ({
  path: 'config.eventNames',
  label: 'Event names',
  codec: 'pairs',
  isMultiline: true,
  description: 'On each line, your type and the partner’s name for it.',
  placeholder: `order.paid: ${example}`,
});

export const KINDS: Record<string, Kind> = {
  webhook: {
    label: 'Webhook',
    about: 'A POST signed as Standard Webhooks describes.',
    isSigned: true,
    fields: [
      URL,
      { path: 'config.body', label: 'Body', choices: ['envelope', 'raw'] },
      { path: 'config.headerPrefix', label: 'Header prefix', choices: ['webhook', 'svix'] },
    ],
  },
  selectwin: {
    label: 'Selectwin',
    about: 'A signed POST for receivers written against Selectwin.',
    isSigned: true,
    fields: [URL],
  },
  postback: {
    label: 'Postback',
    about: 'A call to a URL with macros, as advertising networks take.',
    fields: [
      { ...URL, placeholder: 'https://net.example/pb?click={attribution.clickId}&amount={data.value}' },
      { path: 'config.method', label: 'Method', choices: ['GET', 'POST'] },
      { path: 'config.body', label: 'Body', choices: ['raw'] },
    ],
  },
  meta: {
    label: 'Meta',
    about: 'Conversions for the Meta Conversions API.',
    fields: [
      PARTNER_URL,
      { path: 'config.pixelId', label: 'Pixel id', required: true },
      ACCESS_TOKEN,
      {
        path: 'config.actionSource',
        label: 'Action source',
        choices: ['website', 'email', 'phone_call', 'chat', 'physical_store', 'system_generated', 'other'],
      },
      TEST_CODE,
      eventNames('Purchase'),
    ],
  },
  tiktok: {
    label: 'TikTok',
    about: 'Conversions for the TikTok Events API.',
    fields: [
      PARTNER_URL,
      { path: 'config.pixelCode', label: 'Pixel code', required: true },
      ACCESS_TOKEN,
      { path: 'config.eventSource', label: 'Event source', choices: ['web', 'offline'] },
      TEST_CODE,
      eventNames('CompletePayment'),
      { path: 'config.limitedDataUse', label: 'Limited data use', codec: 'flag' },
    ],
  },
  ga4: {
    label: 'GA4',
    about: 'Conversions for Google Analytics, to a web stream or an app.',
    fields: [
      PARTNER_URL,
      { path: 'config.apiSecret', label: 'API secret', required: true },
      { path: 'config.measurementId', label: 'Measurement id', placeholder: 'For a web stream' },
      { path: 'config.firebaseAppId', label: 'Firebase app id', placeholder: 'For an app' },
      eventNames('purchase'),
    ],
  },
};

/** The console can show and edit a kind that it does not know, but for its `config`. */
export const kindOf = (name: string): Kind => KINDS[name] ?? { label: name, about: '', fields: [PARTNER_URL] };
