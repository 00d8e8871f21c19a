import { type Scope, SCOPES } from '#domain/account.js';
import { Refusal } from '#domain/refusal.js';
import type { Grant } from '#store/accounts/api-keys.js';
import type { Caller } from '../auth/caller.js';
import { choice, listOf } from '../http/fields.js';

export const scopeList = listOf(choice(SCOPES), 1, SCOPES.length);

/** A new key has no scope that its maker lacks, and does not outlive it. The admin, who is no caller, lacks none. */
export function grantFrom(maker: Caller | undefined, wanted: { scopes?: Scope[]; expiresInSeconds?: number }): Grant {
  const held = maker?.scopes ?? SCOPES;
  const lacking = wanted.scopes?.find((scope) => !held.includes(scope));
  if (lacking) throw new Refusal('forbidden', `This key cannot grant the ${lacking} scope, which it lacks`);

  const endMs = Math.min(maker?.expiresAtMs ?? Infinity, Date.now() + (wanted.expiresInSeconds ?? Infinity) * 1000);
  return {
    scopes: held.filter((scope) => wanted.scopes?.includes(scope) ?? true),
    expiresAtMs: endMs === Infinity ? undefined : endMs,
  };
}
