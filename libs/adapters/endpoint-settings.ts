import type { EndpointSettings } from '#domain/endpoint.js';
import { invalid } from '#domain/refusal.js';
import { adapterOf, KINDS } from './registry.js';
import { checkConfig } from './settings/check-config.js';
import { checkHeaders } from './settings/check-headers.js';
import { checkTls } from './settings/check-tls.js';
import { checkUrl } from './settings/check-url.js';
import type { DraftSettings } from './settings/credentials.js';
import { maskUrl } from './url-credentials.js';

export { carryCredentials, type DraftSettings, redactSettings, type SettingsUpdate } from './settings/credentials.js';

export interface SettingsContext {
  sandbox: boolean;
  allowNetworks: string[];
}

/** Gives settings that a request can always be made from, or throws `invalid` with the field named. */
export function checkSettings(draft: DraftSettings, { sandbox, allowNetworks }: SettingsContext): EndpointSettings {
  const { kind, config, oauth2, tls } = draft;
  if (!KINDS.includes(kind)) throw invalid('kind', `must be one of ${KINDS.join(', ')}`);
  const adapter = adapterOf(kind);
  checkConfig(kind, config);

  const liveUrl = adapter.defaultUrl?.(config);
  const endpoint = draft.endpoint?.trim() ?? liveUrl;
  if (!endpoint) throw invalid('endpoint', 'is required');
  const url = checkUrl('endpoint', endpoint, allowNetworks);
  if (sandbox && liveUrl && siteOf(url) === siteOf(new URL(liveUrl))) {
    throw invalid('endpoint', 'must be set to a stand-in: a sandbox merchant may not send to the live partner');
  }
  adapter.check?.(config, endpoint);
  checkHeaders(draft, url, adapter.ownHeaders ?? []);

  if (oauth2) {
    const tokenUrl = checkUrl('oauth2.tokenUrl', oauth2.tokenUrl, allowNetworks);
    if (tokenUrl.username || tokenUrl.password) throw invalid('oauth2.tokenUrl', 'must not hold a user or password');
    for (const name of ['clientId', 'clientSecret'] as const) {
      if (!oauth2[name]) throw invalid(`oauth2.${name}`, 'is required');
    }
  }
  return { ...draft, endpoint, ...(tls && { tls: checkTls(tls) }) };
}

export const displayUrlOf = (settings: Pick<EndpointSettings, 'endpoint'>): string => maskUrl(settings.endpoint);

/** A partner's regional hosts are as live as its main one. */
const siteOf = ({ hostname }: URL): string => hostname.split('.').filter(Boolean).slice(-2).join('.');
