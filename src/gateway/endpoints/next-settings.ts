import { carryCredentials, type DraftSettings, redactSettings } from '#adapters/endpoint-settings.js';
import { configCredentialsOf } from '#adapters/registry.js';
import { maskUrl, replaceUrlCredentials, urlCredentialsOf } from '#adapters/url-credentials.js';
import { ENDPOINT_DEFAULTS, type EndpointSettings } from '#domain/endpoint.js';
import { invalid } from '#domain/refusal.js';
import type { EndpointFields } from './endpoint-input.js';

/** A field that is there but undefined was given as null. */
export type GivenSettings = Omit<EndpointFields, 'secret' | 'externalId'>;

const CREDENTIAL_GROUPS = ['headers', 'authorization', 'oauth2', 'tls'] as const;

const withoutBlanks = <T extends object>(record: T): Partial<T> =>
  Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined && value !== null)) as Partial<T>;

export function created(given: GivenSettings): DraftSettings {
  if (!given.events) throw invalid('events', 'is required');
  return { ...ENDPOINT_DEFAULTS, ...withoutBlanks(given), events: given.events };
}

/** What is left out goes back to its default, but for credentials, which cannot be read and so cannot be sent back. */
export function replaced(before: EndpointSettings, given: GivenSettings): DraftSettings {
  const removed = CREDENTIAL_GROUPS.filter((group) => group in given && !given[group]).map(
    (group) => [group, null] as const,
  );
  return carryCredentials(before, { ...created(given), ...Object.fromEntries(removed) });
}

/** `config` changes setting by setting, so that a new token can be sent alone; any other field is replaced whole. */
export function patched(before: EndpointSettings, given: GivenSettings): DraftSettings {
  const shown = redactSettings(before);
  const isSameKind = !('kind' in given) || (given.kind ?? ENDPOINT_DEFAULTS.kind) === before.kind;
  const isConfigCleared = 'config' in given && !given.config;
  const config = withoutBlanks({ ...(isSameKind && !isConfigCleared && shown.config), ...given.config });
  return replaced(before, { ...shown, ...given, config });
}

/** Credentials belong to one kind of endpoint at one origin. */
export const sharesCredentials = (a: EndpointSettings, b: EndpointSettings): boolean =>
  a.kind === b.kind && new URL(a.endpoint).origin === new URL(b.endpoint).origin;

function withCredentialsOf(latestUrl: string, url: string): string {
  const latest = urlCredentialsOf(latestUrl);
  return replaceUrlCredentials(url, (value, place) => latest.get(place) ?? value);
}

function withValuesOf(latest: Record<string, string>, headers: Record<string, string>): Record<string, string> {
  const values = new Map(Object.entries(latest).map(([name, value]) => [name.toLowerCase(), value]));
  return Object.fromEntries(
    Object.entries(headers).map(([name, value]) => [name, values.get(name.toLowerCase()) ?? value]),
  );
}

/** `latest` is the newest version that shares the target's credentials: one replaced since does not come back. */
export function rolledBack(
  before: EndpointSettings,
  target: EndpointSettings,
  latest: EndpointSettings,
): DraftSettings {
  const { endpoint, headers, authorization, oauth2, tls } = target;
  const tokens = configCredentialsOf(target.kind).map((name) => [name, latest.config[name]] as const);
  const clientOf = ({ oauth2 }: EndpointSettings) => oauth2 && `${oauth2.clientId} ${maskUrl(oauth2.tokenUrl)}`;
  return {
    ...target,
    enabled: before.enabled,
    paused: before.paused,
    endpoint: withCredentialsOf(latest.endpoint, endpoint),
    headers: headers && withValuesOf(latest.headers ?? {}, headers),
    config: { ...target.config, ...withoutBlanks(Object.fromEntries(tokens)) },
    authorization: authorization && (latest.authorization ?? authorization),
    oauth2:
      oauth2 && clientOf(target) === clientOf(latest)
        ? { ...oauth2, tokenUrl: latest.oauth2!.tokenUrl, clientSecret: latest.oauth2!.clientSecret }
        : oauth2,
    tls: tls?.key && latest.tls?.key ? { ...tls, cert: latest.tls.cert, key: latest.tls.key } : tls,
  };
}
