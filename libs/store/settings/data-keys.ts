import { randomBytes } from 'node:crypto';
import { type Config, SetupError } from '#runtime/config.js';
import { type DataKey, Keyring } from '#runtime/keyring.js';
import { logger } from '#runtime/logger.js';
import type { Database } from '../database.js';
import { DataKeyRow } from './data-key.entity.js';

// Processes that still hold the old master key cannot open a new data key: this is the time to restart them.
const NEW_KEY_DELAY_MS = 3_600_000;

const wrapperOf = (masterKey: Buffer): Keyring => new Keyring([{ id: 0, secret: masterKey, activeFromMs: 0 }]);

function unwrap(rows: DataKeyRow[], masterKey: Buffer | undefined): DataKey[] | undefined {
  if (!masterKey) return undefined;
  const wrapper = wrapperOf(masterKey);
  try {
    return rows.map((row) => ({
      id: row.id,
      secret: wrapper.open(row.wrapped),
      activeFromMs: row.activeFrom.getTime(),
    }));
  } catch {
    return undefined;
  }
}

/** Opens the data keys: makes the first, or wraps them all anew when the master key has been rotated. */
export async function openKeyring(
  database: Database,
  config: Pick<Config, 'masterKey' | 'previousMasterKey'>,
): Promise<Keyring> {
  const keys = await database.transaction(async (manager) => {
    await manager.query('LOCK TABLE data_keys');
    const rows = await manager.find(DataKeyRow);
    const current = unwrap(rows, config.masterKey);
    if (current?.length) return current;

    const kept = current ?? unwrap(rows, config.previousMasterKey);
    if (!kept) {
      throw new SetupError(
        'MALOTE_MASTER_KEY is not the key that this database was sealed with. ' +
          'To rotate it, give the old one as MALOTE_PREVIOUS_MASTER_KEY.',
      );
    }
    const activeFromMs = kept.length === 0 ? 0 : Date.now() + NEW_KEY_DELAY_MS;
    const all = [...kept, { id: kept.length + 1, secret: randomBytes(32), activeFromMs }];
    const wrapper = wrapperOf(config.masterKey);
    await manager.save(
      DataKeyRow,
      all.map((key) => ({ id: key.id, wrapped: wrapper.seal(key.secret), activeFrom: new Date(key.activeFromMs) })),
    );
    if (kept.length > 0) logger.info('the master key was rotated');
    return all;
  });
  return new Keyring(keys);
}
