export interface EligibilityRules {
  consent?: string[];
  channels?: string[];
  maxAgeSeconds?: number;
}

/** `{type: 'Bearer', value}` is sent as `Authorization: Bearer value`. */
export interface StaticAuthorization {
  type: string;
  value: string;
}

export interface OAuth2Settings {
  tokenUrl: string;
  clientId: string;
  clientSecret: string;
  scope?: string;
  audience?: string;
  /** Where the client's credentials travel; `basic` when absent. */
  clientAuth?: 'basic' | 'body';
}

/** PEM text. */
export interface TlsSettings {
  ca?: string;
  cert?: string;
  key?: string;
}

/** What a merchant sets, with defaults filled in. Each change makes a new version; it is stored sealed. */
export interface EndpointSettings {
  endpoint: string;
  events: string[];
  kind: string;
  config: Record<string, unknown>;
  name?: string;
  metadata?: Record<string, unknown>;
  headers?: Record<string, string>;
  authorization?: StaticAuthorization;
  oauth2?: OAuth2Settings;
  tls?: TlsSettings;
  enabled: boolean;
  paused: boolean;
  timeoutSeconds: number;
  retrySchedule: number[];
  rateLimit?: number;
  maxConcurrency: number;
  ordered: boolean;
  filter?: Record<string, unknown>;
  eligibility?: EligibilityRules;
}

/** Outside the versions, so that a rollback cannot bring back a rotated secret. */
export interface SigningSecrets {
  current: string;
  previous?: { secret: string; untilMs: number };
}

export type DisabledReason = 'gone' | 'failing';

/** Never mutated: a change gives a new object, so whatever is derived from one can be kept in a WeakMap. */
export interface Endpoint {
  id: string;
  merchantId: string;
  externalId: string | null;
  version: number;
  settings: EndpointSettings;
  secrets: SigningSecrets;
  /** The URL with its credentials masked: the only form that facts, lists and logs show. */
  displayUrl: string;
  /** Why Malote itself disabled it. */
  disabledReason: DisabledReason | null;
  /** Retries that began to wait before this time are due. */
  retriesReleasedAtMs: number;
  updatedAtMs: number;
  deleted: boolean;
}

export const MAX_RETRIES = 30;

export const ENDPOINT_DEFAULTS = {
  kind: 'webhook',
  config: {},
  enabled: true,
  paused: false,
  timeoutSeconds: 15,
  retrySchedule: [5, 300, 1800, 7200, 18000, 36000, 50400, 72000, 86400],
  maxConcurrency: 64,
  ordered: false,
} satisfies Partial<EndpointSettings>;

export const WAITING_ON = ['paused', 'rate_limit', 'breaker', 'order', 'credentials'] as const;
export type WaitingOn = (typeof WAITING_ON)[number];
