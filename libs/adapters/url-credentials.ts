import { unescape } from 'node:querystring';

/** What the API shows in place of a credential. */
export const MASK = '***';

// These work on the text, since parsing a URL would rewrite the macros in it.
const USERINFO = /(?<=^[a-z]+:\/\/)[^/?#]+(?=@)/i;
const PARAMETER = /(?<=[?&])([^=&?]+)=([^&]+)/g;
const CREDENTIAL_NAME = /token|secret|key|pass|pwd|auth|sig|credential|session|jwt|hash|hmac|^code$/i;
const ONLY_MACROS = /^(\{[^{}]*\})+$/;

/**
 * Replaces each credential in a URL: its userinfo, and the value of each query parameter that is named like one.
 * `place` tells them apart, and is the same for the same credential in another URL.
 */
export function replaceUrlCredentials(url: string, replace: (value: string, place: string) => string): string {
  const seen: string[] = [];
  const withUserinfo = url.replace(USERINFO, (userinfo) => replace(userinfo, '@'));
  return withUserinfo.replace(/\?.*/s, (query) =>
    query.replace(PARAMETER, (whole, name: string, value: string) => {
      if (!CREDENTIAL_NAME.test(unescape(name)) || ONLY_MACROS.test(value)) return whole;
      seen.push(name);
      return `${name}=${replace(value, `${name}=${seen.filter((other) => other === name).length}`)}`;
    }),
  );
}

export const maskUrl = (url: string): string => replaceUrlCredentials(url, () => MASK);

export function urlCredentialsOf(url: string): Map<string, string> {
  const credentials = new Map<string, string>();
  replaceUrlCredentials(url, (value, place) => (credentials.set(place, value), value));
  return credentials;
}
