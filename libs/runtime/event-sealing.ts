import { hash } from 'node:crypto';
import type { Attribution, EventHeader, OpenEvent, SealedEvent } from '#domain/event.js';
import type { Keyring } from './keyring.js';

type Derived = 'payloadHash' | 'subjectKey' | 'channel' | 'native' | 'sealedAttribution';

/** An event before sealing. */
export interface EventDraft extends Omit<EventHeader, Derived> {
  data: Buffer;
  subjectId?: string;
  attribution?: Attribution;
}

export const subjectKeyOf = (keyring: Keyring, subjectId: string): string => keyring.fingerprint('subject', subjectId);

export function sealEvent(keyring: Keyring, draft: EventDraft): SealedEvent {
  const { data, subjectId, attribution } = draft;
  const header: EventHeader = {
    id: draft.id,
    merchantId: draft.merchantId,
    platformId: draft.platformId,
    type: draft.type,
    payloadHash: hash('sha256', data),
    settingsRevision: draft.settingsRevision,
    resource: draft.resource,
    resourceId: draft.resourceId,
    tags: draft.tags,
    occurredAtMs: draft.occurredAtMs,
    schemaVersion: draft.schemaVersion,
    idempotencyKey: draft.idempotencyKey,
    subjectKey: subjectId === undefined ? undefined : subjectKeyOf(keyring, subjectId),
    consent: draft.consent,
    channel: attribution?.channel,
    native: attribution?.native,
    sealedAttribution: attribution && keyring.sealJson(attribution).toString('base64'),
    testEndpointId: draft.testEndpointId,
    aboutEndpointId: draft.aboutEndpointId,
  };
  return { header, sealedData: keyring.seal(data) };
}

export function openEvent(keyring: Keyring, { header, sealedData }: SealedEvent): OpenEvent {
  const attribution = header.sealedAttribution
    ? keyring.openJson<Attribution>(Buffer.from(header.sealedAttribution, 'base64'))
    : undefined;
  return { header, data: keyring.open(sealedData), attribution };
}

/** The parsed payload, opened on first use and only once. */
export function lazyPayload(keyring: Keyring, event: SealedEvent): () => unknown {
  let payload: unknown;
  return () => (payload ??= keyring.openJson(event.sealedData));
}
