import { Injectable } from '@nestjs/common';
import type { EntityManager, SelectQueryBuilder } from 'typeorm';
import type { Merchant } from '#domain/account.js';
import { invalid, notFound, Refusal } from '#domain/refusal.js';
import { EventTypeRow } from '#store/catalogue/event-type.entity.js';
import { Database } from '#store/database.js';
import { Settings } from '#store/settings/settings.js';
import type { Call } from '../http/call.js';
import { findPageBy } from '../lists/find-page.js';
import { listEnvelope } from '../lists/list-envelope.js';
import { type ListQuery, pageRequestOf } from '../lists/list-query.js';
import { checkPublishable, eventType, schemaVersion } from '../publishing/vocabulary.js';
import { type EventTypeFields, type EventTypeList, type EventTypeView, eventTypeView } from './event-type.dto.js';
import { checkSchema } from './payload-schema.js';

const MAX_ENTRIES = 2000;
const MAX_VERSIONS = 20;

/** A merchant sees its platform's entries, and those of its own that they do not hide. */
const visibleTo = (manager: EntityManager, { id, platformId = id }: Merchant): SelectQueryBuilder<EventTypeRow> =>
  manager.createQueryBuilder(EventTypeRow, 'entry').where(
    `NOT entry.deleted AND (entry.merchantId = :platformId OR entry.merchantId = :id AND entry.name NOT IN
       (SELECT name FROM event_types WHERE merchant_id = :platformId AND NOT deleted))`,
    { id, platformId },
  );

const findEntry = (manager: EntityManager, merchant: Merchant, name: string): Promise<EventTypeRow | null> =>
  visibleTo(manager, merchant).andWhere({ name }).getOne();

async function findOwnEntry(manager: EntityManager, merchant: Merchant, name: string): Promise<EventTypeRow | null> {
  const entry = await findEntry(manager, merchant, name);
  if (entry && entry.merchantId !== merchant.id) throw new Refusal('forbidden', `Only the platform can change ${name}`);
  return entry;
}

function checkEntry(name: string, schemas: Record<string, object>): void {
  if (!eventType.accepts(name)) throw invalid('name', `must be ${eventType.expected}`);
  checkPublishable(name, 'name');
  if (Object.keys(schemas).length > MAX_VERSIONS)
    throw invalid('schemas', `must have at most ${MAX_VERSIONS} versions`);
  for (const [version, schema] of Object.entries(schemas)) {
    if (!schemaVersion.accepts(version)) throw invalid('schemas', `must be keyed by ${schemaVersion.expected}`);
    checkSchema(schema, `schemas.${version}`);
  }
}

/** A change is answered only when every gateway enforces it. */
@Injectable()
export class Catalogue {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
  ) {}

  async list(merchant: Merchant, call: Call, query: ListQuery): Promise<EventTypeList> {
    const page = pageRequestOf(query, (key) => eventType.accepts(key));
    const matching = visibleTo(this.database.manager, merchant);
    const { rows, total } = await findPageBy(matching, 'name', page);
    return listEnvelope(call, page, { rows: rows.map(eventTypeView), total }, ({ name }) => name);
  }

  async get(merchant: Merchant, name: string): Promise<EventTypeView> {
    const entry = await findEntry(this.database.manager, merchant, name);
    if (!entry) throw notFound('event type');
    return eventTypeView(entry);
  }

  save(
    merchant: Merchant,
    name: string,
    fields: EventTypeFields,
    { mayReplace }: { mayReplace: boolean },
  ): Promise<EventTypeView> {
    const { description = null, schemas = {} } = fields;
    checkEntry(name, schemas);
    return this.settings.changeEverywhere(async (manager, revision) => {
      const merchantId = merchant.id;
      const before = await findOwnEntry(manager, merchant, name);
      if (before && !mayReplace) throw invalid('name', 'is in the catalogue already; change it with PUT');
      if (!before && (await manager.countBy(EventTypeRow, { merchantId, deleted: false })) >= MAX_ENTRIES) {
        throw invalid('name', `would be one more than the ${MAX_ENTRIES} types that a catalogue may hold`);
      }
      const updatedAt = new Date();
      const createdAt = before?.createdAt ?? updatedAt;
      const row = { merchantId, name, description, schemas, createdAt, updatedAt, deleted: false, revision };
      await manager.upsert(EventTypeRow, row, ['merchantId', 'name']);
      return eventTypeView(row);
    });
  }

  delete(merchant: Merchant, name: string): Promise<void> {
    return this.settings.changeEverywhere(async (manager, revision) => {
      if (!(await findOwnEntry(manager, merchant, name))) throw notFound('event type');
      await manager.update(EventTypeRow, { merchantId: merchant.id, name }, { deleted: true, schemas: {}, revision });
    });
  }
}
