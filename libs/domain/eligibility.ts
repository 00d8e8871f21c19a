import type { ConsentCheck, SuppressionReason } from './dispatch.js';
import type { Endpoint } from './endpoint.js';
import type { EventHeader } from './event.js';
import { timeOf } from './ids.js';
import { isoTime } from './time.js';

/** What a kind of endpoint asks for before the merchant has set anything. */
export interface PartnerRules {
  defaultConsent: string[];
  maxAgeSeconds?: number;
  /** The partner is Google, which already has the conversions that it attributes natively. */
  isGoogle?: boolean;
}

/** What stands for a subject, with its merchant and that merchant's platform taken together. */
export interface SubjectStanding {
  erased: boolean;
  revoked: readonly string[];
}

export const CLEAR_STANDING: SubjectStanding = { erased: false, revoked: [] };

export interface Eligibility {
  /** Absent when the event may be sent. */
  suppressed?: SuppressionReason;
  /** Absent when no consent is required or stated. */
  consent?: ConsentCheck;
}

export function decideEligibility(
  event: EventHeader,
  endpoint: Endpoint,
  partner: PartnerRules,
  subject: SubjectStanding,
  nowMs: number,
): Eligibility {
  // A ping is about nobody, so it has no consent or attribution to show.
  if (event.testEndpointId !== undefined) return { suppressed: endpointObjection(endpoint) };

  const required = endpoint.settings.eligibility?.consent ?? partner.defaultConsent;
  const consent =
    required.length > 0 || event.consent
      ? {
          required,
          stated: event.consent ?? {},
          revoked: required.filter((purpose) => subject.revoked.includes(purpose)),
          decidedAt: isoTime(nowMs),
        }
      : undefined;
  const suppressed =
    (subject.erased ? 'subject_erased' : undefined) ??
    endpointObjection(endpoint) ??
    (consent && consentObjection(consent)) ??
    attributionObjection(event, endpoint, partner) ??
    ageObjection(event, endpoint, partner, nowMs);
  return { suppressed, consent };
}

export function endpointObjection(endpoint: Endpoint): SuppressionReason | undefined {
  if (endpoint.deleted) return 'endpoint_deleted';
  return endpoint.settings.enabled ? undefined : 'endpoint_disabled';
}

function consentObjection({ required, stated, revoked }: ConsentCheck): SuppressionReason | undefined {
  if (revoked.length > 0) return 'consent_revoked';
  return required.every((purpose) => stated[purpose] === 'granted') ? undefined : 'consent_missing';
}

function attributionObjection(
  event: EventHeader,
  endpoint: Endpoint,
  partner: PartnerRules,
): SuppressionReason | undefined {
  const channels = endpoint.settings.eligibility?.channels;
  const channel = event.channel?.toLowerCase();
  const isListed = channels?.some((listed) => listed.toLowerCase() === channel);
  if (event.native && channel === 'google' && (partner.isGoogle || isListed)) return 'preserved_natively';
  return channels?.length && !isListed ? 'not_attributed' : undefined;
}

function ageObjection(
  event: EventHeader,
  endpoint: Endpoint,
  partner: PartnerRules,
  nowMs: number,
): 'too_old' | undefined {
  const limitSeconds = Math.min(
    endpoint.settings.eligibility?.maxAgeSeconds ?? Infinity,
    partner.maxAgeSeconds ?? Infinity,
  );
  if (limitSeconds === Infinity) return undefined;
  return nowMs - (event.occurredAtMs ?? timeOf(event.id)) > limitSeconds * 1000 ? 'too_old' : undefined;
}
