import { nameOf } from '#log/link.js';
import { SetupError } from '#runtime/config.js';
import { SetAsideRow } from '#store/delivery/set-aside.entity.js';
import type { Core } from '../../core/core.js';
import { usingCore } from './using-core.js';

const APPEND_PATIENCE_MS = 15_000;

const placeOf = (row: SetAsideRow): string => `${nameOf(row)}@${row.offset}`;

const rowsWithoutBytes = ({ database }: Core): Promise<SetAsideRow[]> =>
  database.manager.find(SetAsideRow, {
    select: { topic: true, partition: true, offset: true, cause: true, createdAt: true },
    order: { topic: 'ASC', partition: 'ASC', offset: 'ASC' },
  });

export const listSetAside = ({ json }: { json?: boolean }): Promise<void> =>
  usingCore(async (core) => {
    const rows = await rowsWithoutBytes(core);
    if (rows.length === 0 && !json) console.log('No record is set aside.');
    for (const row of rows) {
      const { createdAt, cause } = row;
      const place = placeOf(row);
      console.log(
        json ? JSON.stringify({ place, createdAt, cause }) : `${createdAt.toISOString()}  ${place}  ${cause}`,
      );
    }
  });

export async function sendBack(places: string[], { all = false }: { all?: boolean }): Promise<void> {
  if (all === places.length > 0) throw new SetupError('Name the records to send back, or give --all, but not both.');
  await usingCore(async (core) => {
    const { database, keyring, log } = core;
    const rows = new Map((await rowsWithoutBytes(core)).map((row) => [placeOf(row), row]));
    const unknown = places.find((place) => !rows.has(place));
    if (unknown !== undefined) throw new SetupError(`No record is set aside at ${unknown}.`);

    const chosen = new Set(all ? rows.keys() : places);
    const appender = log.appender({ giveUpAfterMs: APPEND_PATIENCE_MS });
    for (const place of chosen) {
      const { topic: kafkaName, partition, offset } = rows.get(place)!;
      const topic = Object.values(log.topics).find((candidate) => candidate.kafkaName === kafkaName);
      if (!topic) throw new SetupError(`${place} is not under this MALOTE_TOPIC_PREFIX.`);
      const where = { topic: kafkaName, partition, offset };
      const { sealedBytes } = await database.manager.findOneByOrFail(SetAsideRow, where);
      // Appended before it is forgotten: an interruption repeats a record and loses none.
      await appender.appendTo(topic, partition, keyring.open(sealedBytes));
      await database.manager.delete(SetAsideRow, where);
    }
    console.log(`Sent back ${chosen.size}. Any that still cannot be read will be set aside again.`);
  });
}
