import { ENDPOINT_DEFAULTS } from '#domain/endpoint.js';
import type { CODECS } from './codecs.js';

export interface Field {
  /** As the API names it in a refusal: `timeoutSeconds`, or `config.pixelId`. */
  path: string;
  label: string;
  codec?: keyof typeof CODECS;
  choices?: string[];
  isMultiline?: boolean;
  required?: boolean;
  description?: string;
  placeholder?: string;
}

export interface Section {
  title: string;
  about: string;
  fields: Field[];
}

export const NAME: Field = { path: 'name', label: 'Name', placeholder: 'Order service' };

export const EVENTS: Field = {
  path: 'events',
  label: 'Event types',
  codec: 'words',
  required: true,
  description: 'Separated by commas. transaction.* matches a family of types, and * matches them all.',
  placeholder: 'order.paid, transaction.*',
};

export const OWN_SECRET: Field = {
  path: 'secret',
  label: 'Signing secret',
  description: 'Leave it blank to have one made.',
  placeholder: 'whsec_…',
};

const { timeoutSeconds, maxConcurrency, retrySchedule } = ENDPOINT_DEFAULTS;
const PEM = { isMultiline: true, placeholder: '-----BEGIN …' };

export const SECTIONS: Section[] = [
  {
    title: 'Delivery',
    about: 'Time-out, retries, limits and order',
    fields: [
      { path: 'timeoutSeconds', label: 'Time-out (s)', codec: 'number', placeholder: `${timeoutSeconds}` },
      { path: 'rateLimit', label: 'Requests a second', codec: 'number', placeholder: 'No limit' },
      { path: 'maxConcurrency', label: 'Requests in flight', codec: 'number', placeholder: `${maxConcurrency}` },
      {
        path: 'retrySchedule',
        label: 'Retry schedule',
        codec: 'numbers',
        description: 'The seconds before each retry, or “none” for a single attempt.',
        placeholder: retrySchedule.join(', '),
      },
      { path: 'ordered', label: 'Deliver the events of one resource in order', codec: 'flag' },
    ],
  },
  {
    title: 'Conditions',
    about: 'Payload filter, consent and attribution',
    fields: [
      {
        path: 'filter',
        label: 'Payload filter',
        codec: 'json',
        isMultiline: true,
        description: 'A MongoDB-style query on the payload.',
        placeholder: '{ "amount": { "$gte": 1000 } }',
      },
      {
        path: 'eligibility.consent',
        label: 'Required consent',
        codec: 'words',
        description: 'Purposes, or “none”. Left blank, advertising partners require ad_user_data.',
      },
      { path: 'eligibility.channels', label: 'Attribution channels', codec: 'words', placeholder: 'Any' },
      { path: 'eligibility.maxAgeSeconds', label: 'Oldest event (s)', codec: 'number', placeholder: 'Any age' },
    ],
  },
  {
    title: 'Headers',
    about: 'Authorization and headers of your own',
    fields: [
      { path: 'authorization.type', label: 'Authorization type', placeholder: 'Bearer' },
      { path: 'authorization.value', label: 'Authorization value' },
      { path: 'headers', label: 'Headers', codec: 'pairs', isMultiline: true, placeholder: 'X-Tenant: shop-1' },
    ],
  },
  {
    title: 'OAuth 2',
    about: 'Fetch a token with client credentials',
    fields: [
      { path: 'oauth2.tokenUrl', label: 'Token URL' },
      { path: 'oauth2.clientId', label: 'Client id' },
      { path: 'oauth2.clientSecret', label: 'Client secret' },
      { path: 'oauth2.scope', label: 'Scope' },
      { path: 'oauth2.audience', label: 'Audience' },
      { path: 'oauth2.clientAuth', label: 'Client authentication', choices: ['basic', 'body'] },
    ],
  },
  {
    title: 'TLS',
    about: 'A private CA or a client certificate',
    fields: [
      { path: 'tls.ca', label: 'CA certificate', ...PEM },
      { path: 'tls.cert', label: 'Client certificate', ...PEM },
      { path: 'tls.key', label: 'Client key', ...PEM },
    ],
  },
  {
    title: 'Your records',
    about: 'Kept for you, and never sent',
    fields: [
      { path: 'externalId', label: 'External id' },
      { path: 'metadata', label: 'Metadata', codec: 'json', isMultiline: true, placeholder: '{ "team": "billing" }' },
    ],
  },
];
