import type { EndpointSettings } from '#domain/endpoint.js';
import { invalid } from '#domain/refusal.js';
import { adapterOf, configCredentialsOf } from '../registry.js';
import { MASK, maskUrl, replaceUrlCredentials, urlCredentialsOf } from '../url-credentials.js';

/** Settings as given. A partner's URL may be left out. */
export type DraftSettings = Omit<EndpointSettings, 'endpoint'> & { endpoint?: string };

type Removable = 'headers' | 'authorization' | 'oauth2' | 'tls';

/** In an update, a group of credentials that is left out is kept, and one that is `null` is removed. */
export type SettingsUpdate = Omit<DraftSettings, Removable> & { [Group in Removable]?: DraftSettings[Group] | null };

const mapValues = <From, To>(record: Record<string, From>, map: (value: From, name: string) => To) =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, map(value, name)]));

/** What the API may show: each credential is `MASK`. */
export function redactSettings(settings: EndpointSettings): EndpointSettings {
  const { endpoint, kind, config, headers, authorization, oauth2, tls } = settings;
  const credentials = configCredentialsOf(kind);
  return {
    ...settings,
    endpoint: maskUrl(endpoint),
    config: mapValues(config, (value, name) => (credentials.includes(name) ? MASK : value)),
    ...(headers && { headers: mapValues(headers, () => MASK) }),
    ...(authorization && { authorization: { ...authorization, value: MASK } }),
    ...(oauth2 && { oauth2: { ...oauth2, tokenUrl: maskUrl(oauth2.tokenUrl), clientSecret: MASK } }),
    ...(tls?.key && { tls: { ...tls, key: MASK } }),
  };
}

/** A URL that cannot be parsed is left for `checkSettings` to refuse. */
const hasMoved = (from: string, to: string): boolean => URL.canParse(to) && new URL(from).origin !== new URL(to).origin;

/** A stored credential never follows a URL to another origin: whoever may edit an endpoint could read it there. */
function carrier(isMoving: boolean) {
  return <Given>(field: string, given: Given, stored: unknown): Given => {
    if (given !== undefined && given !== MASK) return given;
    if (stored === undefined && given === MASK) throw invalid(field, 'is masked, but there is no stored value to keep');
    if (stored !== undefined && isMoving) throw invalid(field, "must be given again when the URL's origin changes");
    return stored as Given;
  };
}

function carryUrl(field: string, before: string | undefined, next: string): string {
  const stored = urlCredentialsOf(before ?? '');
  const carry = carrier(before !== undefined && hasMoved(before, next));
  return replaceUrlCredentials(next, (given, place) => carry(field, given, stored.get(place)));
}

/** A partner's own URL is made from its `config`, so it follows a change of pixel. */
function urlAfter(before: EndpointSettings, { endpoint, kind, config }: SettingsUpdate): string | undefined {
  const isDefault = endpoint === undefined || endpoint === adapterOf(before.kind).defaultUrl?.(before.config);
  if (isDefault) return kind === before.kind ? adapterOf(kind).defaultUrl?.(config) : undefined;
  return carryUrl('endpoint', before.endpoint, endpoint.trim());
}

/** Fills in the credentials that an update leaves out or sends back masked. Its result goes to `checkSettings`. */
export function carryCredentials(before: EndpointSettings, next: SettingsUpdate): DraftSettings {
  const endpoint = urlAfter(before, next);
  const isMoving = endpoint === undefined || hasMoved(before.endpoint, endpoint);
  const carry = carrier(isMoving);
  const shown = redactSettings(before);
  const { headers = shown.headers, authorization = shown.authorization, oauth2 = shown.oauth2, tls = shown.tls } = next;

  const config = { ...next.config };
  for (const name of next.kind === before.kind ? configCredentialsOf(next.kind) : []) {
    config[name] = carry(`config.${name}`, config[name], before.config[name]);
  }
  const storedHeaders = new Map(Object.entries(before.headers ?? {}).map(([name, v]) => [name.toLowerCase(), v]));
  const draft: DraftSettings = {
    ...next,
    endpoint,
    config,
    headers: undefined,
    authorization: undefined,
    oauth2: undefined,
    tls: undefined,
  };
  if (headers) {
    draft.headers = mapValues(headers, (value, name) =>
      carry(`headers.${name}`, value, storedHeaders.get(name.toLowerCase())),
    );
  }
  if (authorization) {
    draft.authorization = {
      ...authorization,
      value: carry('authorization.value', authorization.value, before.authorization?.value),
    };
  }
  if (oauth2) {
    const tokenUrl = carryUrl('oauth2.tokenUrl', before.oauth2?.tokenUrl, oauth2.tokenUrl);
    const carrySecret = carrier(isMoving || hasMoved(before.oauth2?.tokenUrl ?? tokenUrl, tokenUrl));
    const clientSecret = carrySecret('oauth2.clientSecret', oauth2.clientSecret, before.oauth2?.clientSecret);
    draft.oauth2 = { ...oauth2, tokenUrl, clientSecret };
  }
  if (tls) draft.tls = { ...tls, key: carry('tls.key', tls.key, tls.cert ? before.tls?.key : undefined) };
  return draft;
}
