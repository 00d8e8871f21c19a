import { isDeepStrictEqual } from 'node:util';
import type { EntityManager } from 'typeorm';
import type { Endpoint } from '#domain/endpoint.js';
import type { Keyring } from '#runtime/keyring.js';
import { EndpointRow, EndpointVersionRow } from './endpoint.entity.js';

export const openEndpoint = (keyring: Keyring, row: EndpointRow): Endpoint => ({
  id: row.id,
  merchantId: row.merchantId,
  externalId: row.externalId,
  version: row.version,
  settings: keyring.openJson(row.sealedSettings),
  secrets: keyring.openJson(row.sealedSecrets),
  displayUrl: row.displayUrl,
  disabledReason: row.disabledReason,
  retriesReleasedAtMs: row.retriesReleasedAt.getTime(),
  updatedAtMs: row.updatedAt.getTime(),
  deleted: row.deleted,
});

export async function findEndpoint(
  manager: EntityManager,
  keyring: Keyring,
  id: string,
): Promise<Endpoint | undefined> {
  const row = await manager.findOneBy(EndpointRow, { id });
  return row ? openEndpoint(keyring, row) : undefined;
}

/** Stores an endpoint inside `Settings.change`, as a new version when its settings differ from those `before`. */
export async function saveEndpoint(
  { manager, revision, keyring }: { manager: EntityManager; revision: number; keyring: Keyring },
  next: Omit<Endpoint, 'version' | 'updatedAtMs'>,
  before?: Endpoint,
): Promise<Endpoint> {
  const isNewVersion = !isDeepStrictEqual(before?.settings, JSON.parse(JSON.stringify(next.settings)));
  const row: EndpointRow = {
    id: next.id,
    merchantId: next.merchantId,
    externalId: next.externalId,
    version: (before?.version ?? 0) + Number(isNewVersion),
    displayUrl: next.displayUrl,
    sealedSettings: keyring.sealJson(next.settings),
    sealedSecrets: keyring.sealJson(next.secrets),
    disabledReason: next.settings.enabled ? null : next.disabledReason,
    retriesReleasedAt: new Date(next.retriesReleasedAtMs),
    updatedAt: new Date(),
    deleted: next.deleted,
    revision,
  };
  await manager.upsert(EndpointRow, row, ['id']);
  if (isNewVersion) {
    const { id: endpointId, version, sealedSettings, updatedAt: createdAt } = row;
    await manager.insert(EndpointVersionRow, { endpointId, version, sealedSettings, createdAt });
  }
  return openEndpoint(keyring, row);
}
