import { Injectable } from '@nestjs/common';
import { type EntityManager, In } from 'typeorm';
import { redactSettings } from '#adapters/endpoint-settings.js';
import type { Merchant } from '#domain/account.js';
import type { Endpoint } from '#domain/endpoint.js';
import { notFound } from '#domain/refusal.js';
import { Keyring } from '#runtime/keyring.js';
import { Database } from '#store/database.js';
import { EndpointHealthRow } from '#store/delivery/endpoint-health.entity.js';
import { backlogsOf } from '#store/read-model/backlog.js';
import { findEndpoint, openEndpoint } from '#store/settings/endpoint-rows.js';
import { EndpointRow, EndpointVersionRow } from '#store/settings/endpoint.entity.js';
import type { Call } from '../http/call.js';
import { findPage, findPageBy } from '../lists/find-page.js';
import { listEnvelope } from '../lists/list-envelope.js';
import { type ListQuery, pageRequestOf } from '../lists/list-query.js';
import type { EndpointQuery } from './endpoint-input.js';
import { type EndpointList, type EndpointVersionList, type EndpointView, endpointView } from './endpoint-view.js';

/** Another merchant's endpoint is refused exactly as an unknown one is. */
export async function findOwnEndpoint(
  manager: EntityManager,
  keyring: Keyring,
  merchant: Merchant,
  id: string,
): Promise<Endpoint> {
  const endpoint = await findEndpoint(manager, keyring, id);
  if (endpoint?.merchantId !== merchant.id || endpoint.deleted) throw notFound('endpoint');
  return endpoint;
}

/** Reads from Postgres and not from memory, so that a change made through one gateway shows at once in another. */
@Injectable()
export class EndpointReads {
  constructor(
    private readonly database: Database,
    private readonly keyring: Keyring,
  ) {}

  find(merchant: Merchant, id: string): Promise<Endpoint> {
    return findOwnEndpoint(this.database.manager, this.keyring, merchant, id);
  }

  async show(endpoint: Endpoint): Promise<EndpointView> {
    const [view] = await this.showAll([endpoint]);
    return view!;
  }

  async list({ id }: Merchant, call: Call, query: EndpointQuery): Promise<EndpointList> {
    const page = pageRequestOf(query, 'wbe');
    const owners = query.subaccounts ? 'SELECT id FROM merchants WHERE :id IN (id, platform_id)' : ':id';
    const matching = this.database
      .createQueryBuilder(EndpointRow, 'endpoint')
      .where(`NOT endpoint.deleted AND endpoint.merchantId IN (${owners})`, { id });
    if (query.externalid) matching.andWhere({ externalId: query.externalid });
    const { rows, total } = await findPage(matching, 'wbe', page);
    return listEnvelope(call, page, {
      rows: await this.showAll(rows.map((row) => openEndpoint(this.keyring, row))),
      total,
    });
  }

  async versions(merchant: Merchant, id: string, call: Call, query: ListQuery): Promise<EndpointVersionList> {
    const page = pageRequestOf(query, (key) => /^\d{1,9}$/.test(key));
    await this.find(merchant, id);
    const matching = this.database.createQueryBuilder(EndpointVersionRow, 'saved').where({ endpointId: id });
    const { rows, total } = await findPageBy(matching, 'version', page);
    const versions = rows.map(({ version, createdAt, sealedSettings }) => ({
      version,
      createdAt: createdAt.toISOString(),
      ...redactSettings(this.keyring.openJson(sealedSettings)),
    }));
    return listEnvelope(call, page, { rows: versions, total }, ({ version }) => String(version));
  }

  private async showAll(endpoints: Endpoint[]): Promise<EndpointView[]> {
    const ids = endpoints.map(({ id }) => id);
    const [healthRows, backlogs] = await Promise.all([
      this.database.manager.findBy(EndpointHealthRow, { endpointId: In(ids) }),
      backlogsOf(this.database, ids),
    ]);
    const health = new Map(healthRows.map((row) => [row.endpointId, row]));
    return endpoints.map((endpoint) => endpointView(endpoint, health.get(endpoint.id), backlogs.get(endpoint.id) ?? 0));
  }
}
