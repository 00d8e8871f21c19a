import { useSyncExternalStore } from 'react';

export interface Session {
  key?: string;
  isLink?: boolean;
  /** Why the last one ended, when that was not the user's wish. */
  notice?: string;
}

// Session storage ends with the tab, and other tabs cannot read it.
const ITEM = 'malote-session';
const listeners = new Set<() => void>();
let session = JSON.parse(sessionStorage.getItem(ITEM) ?? '{}') as Session;

export function setSession(next: Session): void {
  session = next;
  sessionStorage.setItem(ITEM, JSON.stringify(next));
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const useSession = (): Session => useSyncExternalStore(subscribe, () => session);

/** Whether a text can travel in a header at all. */
export const mayBeKey = (text: string): boolean => /^[!-~]+$/.test(text);

export function endRefusedSession(refused: Session): void {
  if (refused !== session) return;
  const notice = refused.isLink
    ? 'This link has expired or is not valid. Ask whoever sent it for a new one.'
    : 'Your key is no longer valid. Sign in with another.';
  setSession({ notice });
}

/** Signs in with the token of a console link, and takes it out of the address bar and the tab's history. */
export function takeLinkToken(): void {
  const key = new URLSearchParams(location.hash.slice(1)).get('token');
  if (key === null) return;
  history.replaceState(history.state, '', location.pathname + location.search);
  setSession({ key, isLink: true });
  if (!mayBeKey(key)) endRefusedSession(session);
}
