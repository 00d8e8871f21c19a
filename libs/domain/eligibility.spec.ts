import { CLEAR_STANDING, decideEligibility } from './eligibility.js';
import { ENDPOINT_DEFAULTS } from './endpoint.js';
import { newId } from './ids.js';

const NOW = Date.parse('2026-03-01T00:00:00Z');
const granted = { consent: { ad_user_data: 'granted' } };

function decide({ event = granted, settings = {}, deleted = false, partner = {}, subject = CLEAR_STANDING }) {
  const endpoint = { deleted, settings: { ...ENDPOINT_DEFAULTS, ...settings } };
  return decideEligibility(
    { id: newId('wbh', NOW), ...event },
    endpoint,
    { defaultConsent: ['ad_user_data'], ...partner },
    subject,
    NOW,
  );
}

it.each([
  [undefined, {}],
  [undefined, { event: {}, settings: { eligibility: { consent: [] } } }],
  [undefined, { subject: { erased: false, revoked: ['analytics'] } }],
  [undefined, { event: { ...granted, channel: 'TikTok' }, settings: { eligibility: { channels: ['tiktok'] } } }],
  [undefined, { event: { ...granted, channel: 'google', native: true } }],
  ['consent_missing', { event: {} }],
  ['consent_missing', { event: { consent: { ad_user_data: 'denied' } } }],
  ['consent_revoked', { subject: { erased: false, revoked: ['ad_user_data'] } }],
  ['subject_erased', { subject: { erased: true, revoked: [] }, partner: { defaultConsent: [] } }],
  ['not_attributed', { settings: { eligibility: { channels: ['tiktok'] } } }],
  ['preserved_natively', { event: { ...granted, channel: 'google', native: true }, partner: { isGoogle: true } }],
  [
    'preserved_natively',
    { event: { ...granted, channel: 'google', native: true }, settings: { eligibility: { channels: ['google'] } } },
  ],
  ['too_old', { event: { ...granted, occurredAtMs: NOW - 61_000 }, settings: { eligibility: { maxAgeSeconds: 60 } } }],
  ['too_old', { event: { ...granted, occurredAtMs: NOW - 61_000 }, partner: { maxAgeSeconds: 60 } }],
  ['endpoint_disabled', { settings: { enabled: false } }],
  ['endpoint_deleted', { deleted: true, settings: { enabled: false } }],
])('gives %s for %j', (reason, given) => {
  expect(decide(given).suppressed).toBe(reason);
});

it('keeps the evidence of the consent check', () => {
  expect(decide({ subject: { erased: false, revoked: ['ad_user_data'] } }).consent).toEqual({
    required: ['ad_user_data'],
    stated: { ad_user_data: 'granted' },
    revoked: ['ad_user_data'],
    decidedAt: '2026-03-01T00:00:00.000Z',
  });
});
