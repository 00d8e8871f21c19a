export type Consent = Record<string, 'granted' | 'denied'>;

export interface Attribution {
  channel?: string;
  clickId?: string;
  native?: boolean;
  [name: string]: string | number | boolean | undefined;
}

/** What may be stored in the clear. The time of acceptance is in the id. */
export interface EventHeader {
  id: string;
  merchantId: string;
  /** Set when the merchant is a sub-account. */
  platformId?: string;
  type: string;
  payloadHash: string;
  /** The settings that the accepting gateway knew; nothing routes the event with older ones. */
  settingsRevision: number;
  resource?: string;
  resourceId?: string;
  tags?: string[];
  occurredAtMs?: number;
  /** Absent means `DEFAULT_SCHEMA_VERSION`. */
  schemaVersion?: string;
  idempotencyKey?: string;
  /** A keyed hash of the subject id. */
  subjectKey?: string;
  consent?: Consent;
  channel?: string;
  native?: boolean;
  /** The whole `Attribution`, click id included, sealed and in base64. */
  sealedAttribution?: string;
  /** A test ping goes to this endpoint alone, whatever it subscribes to. */
  testEndpointId?: string;
  /** Set on Malote's own events: the endpoint that they report on. */
  aboutEndpointId?: string;
}

export interface SealedEvent {
  header: EventHeader;
  sealedData: Buffer;
}

export interface OpenEvent {
  header: EventHeader;
  /** The publisher's `data`, byte for byte. */
  data: Buffer;
  attribution?: Attribution;
}

export const DEFAULT_SCHEMA_VERSION = '1';
export const TEST_EVENT_TYPE = 'webhook.test';
export const OWN_EVENT_TYPES = [
  'webhook.disabled',
  'webhook.failing',
  'webhook.recovered',
  'dispatch.exhausted',
] as const;
export type OwnEventType = (typeof OWN_EVENT_TYPES)[number];

export const isOwnEventType = (type: string): boolean => (OWN_EVENT_TYPES as readonly string[]).includes(type);

export const idempotencyKeyOf = (event: EventHeader): string => event.idempotencyKey ?? event.id;

/** Events with one key share a partition, which keeps them in order. The others may go anywhere. */
export const orderKeyOf = (event: EventHeader): string | undefined =>
  event.resourceId === undefined ? undefined : `${event.merchantId}/${event.resourceId}`;
