import { unescape } from 'node:querystring';
import type { Endpoint } from '#domain/endpoint.js';
import { userinfoAuthorization } from './http/destination.js';
import { memoize } from './memoize.js';
import { configCredentialsOf } from './registry.js';
import { urlCredentialsOf } from './url-credentials.js';

const EXCERPT_BYTES = 2048;
/** Anything shorter turns up in a response by chance. */
const MIN_CREDENTIAL_LENGTH = 4;

/** A credential as a receiver might write it back: bare, without its scheme, in a URL, or in JSON. */
function spellingsOf(credential: string | undefined): Buffer[] {
  if (!credential) return [];
  const spellings = [credential, credential.replace(/^(Basic|Bearer) /i, '')].flatMap((text) => {
    const json = JSON.stringify(text).slice(1, -1);
    return [
      text,
      unescape(text),
      new URLSearchParams({ '': text }).toString().slice(1),
      json,
      json.replaceAll('/', '\\/'),
    ];
  });
  return [...new Set(spellings)]
    .filter(({ length }) => length >= MIN_CREDENTIAL_LENGTH)
    .map((text) => Buffer.from(text));
}

const credentialsOf = memoize(({ settings, secrets }: Endpoint): Buffer[] => {
  const url = new URL(settings.endpoint);
  return [
    secrets.current,
    secrets.previous?.secret,
    settings.authorization?.value,
    settings.oauth2?.clientSecret,
    url.password,
    userinfoAuthorization(url),
    ...urlCredentialsOf(settings.endpoint).values(),
    ...Object.values(settings.headers ?? {}),
    ...configCredentialsOf(settings.kind).map((name) => settings.config[name] as string | undefined),
  ].flatMap(spellingsOf);
});

/** The start of a response, with stars over any credential that it echoes, even one that the cut divides. */
export function excerptOf(body: Buffer, endpoint: Endpoint, token?: string): Buffer {
  const excerpt = Buffer.from(body.subarray(0, EXCERPT_BYTES));
  const credentials = token ? [...credentialsOf(endpoint), ...spellingsOf(token)] : credentialsOf(endpoint);
  for (const credential of credentials) {
    if (credential.length > body.length) continue;
    for (let at = body.indexOf(credential); at >= 0 && at < excerpt.length; at = body.indexOf(credential, at + 1)) {
      excerpt.fill('*', at, Math.min(at + credential.length, excerpt.length));
    }
  }
  return excerpt;
}
