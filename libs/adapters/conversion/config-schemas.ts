export const PARTNER_ID = {
  type: 'string',
  pattern: '^[\\w:-]{1,200}$',
  description: 'the id that the partner issued',
};

export const CREDENTIAL = {
  type: 'string',
  pattern: '^[!-~]{1,4096}$',
  description: 'the credential as issued, with no spaces',
  writeOnly: true,
};

export const AD_CONSENT = ['ad_user_data'];

/** Keeps a ping among the partner's test events when the endpoint has no code of its own. */
export const PING_EVENT_CODE = 'TEST00000';
