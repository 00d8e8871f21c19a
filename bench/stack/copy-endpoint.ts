import type { EndpointSettings } from '#domain/endpoint.js';
import { newId } from '#domain/ids.js';
import { EndpointRow } from '#store/settings/endpoint.entity.js';
import type { Core } from '../../src/core/core.js';

const ROWS_PER_CHANGE = 1000;

/**
 * Writes copies of an endpoint straight into the store, and gives their ids. The API makes one change at a time, each
 * with a commit of its own, and would take minutes over a hundred thousand.
 */
export async function copyEndpoint(
  { database, keyring, settings }: Core,
  originalId: string,
  copies: { merchantId: string; url: string }[],
): Promise<string[]> {
  const original = await database.manager.findOneByOrFail(EndpointRow, { id: originalId });
  const originalSettings = keyring.openJson<EndpointSettings>(original.sealedSettings);
  const rows = copies.map(({ merchantId, url }) => ({
    ...original,
    id: newId('wbe'),
    merchantId,
    displayUrl: url,
    sealedSettings: keyring.sealJson({ ...originalSettings, endpoint: url }),
  }));
  for (let at = 0; at < rows.length; at += ROWS_PER_CHANGE) {
    await settings.change((manager, revision) =>
      manager.insert(
        EndpointRow,
        rows.slice(at, at + ROWS_PER_CHANGE).map((row) => ({ ...row, revision })),
      ),
    );
  }
  return rows.map(({ id }) => id);
}
