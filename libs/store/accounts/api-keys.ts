import { hash, randomBytes } from 'node:crypto';
import type { EntityManager } from 'typeorm';
import type { Merchant, Scope } from '#domain/account.js';
import { newId } from '#domain/ids.js';
import { ApiKeyRow } from './api-key.entity.js';

export interface Grant {
  scopes: readonly Scope[];
  expiresAtMs?: number;
  name?: string;
}

export interface IssuedKey {
  row: ApiKeyRow;
  /** Never stored. */
  apiKey: string;
}

// A key is 192 random bits, so a fast hash guards it as well as a slow one would.
export const hashOfKey = (apiKey: string): string => hash('sha256', apiKey, 'base64');

/** Makes a key inside `Settings.change`. */
export async function issueKey(
  manager: EntityManager,
  revision: number,
  merchant: Pick<Merchant, 'id' | 'sandbox'>,
  { scopes, expiresAtMs, name }: Grant,
): Promise<IssuedKey> {
  const prefix = merchant.sandbox ? 'sl_test_' : 'sl_live_';
  const apiKey = prefix + randomBytes(24).toString('hex');
  const row: ApiKeyRow = {
    id: newId('key'),
    merchantId: merchant.id,
    name: name ?? null,
    hash: hashOfKey(apiKey),
    hint: `${prefix}…${apiKey.slice(-4)}`,
    scopes: [...scopes],
    expiresAt: expiresAtMs === undefined ? null : new Date(expiresAtMs),
    revoked: false,
    revision,
  };
  await manager.insert(ApiKeyRow, row);
  return { row, apiKey };
}
