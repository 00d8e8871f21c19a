import { Injectable } from '@nestjs/common';
import type { EntityManager, SelectQueryBuilder } from 'typeorm';
import type { Merchant } from '#domain/account.js';
import { notFound } from '#domain/refusal.js';
import { AccountCache } from '#store/accounts/account-cache.js';
import { ApiKeyRow } from '#store/accounts/api-key.entity.js';
import { issueKey } from '#store/accounts/api-keys.js';
import { Database } from '#store/database.js';
import { Settings } from '#store/settings/settings.js';
import type { Caller } from '../auth/caller.js';
import type { Call } from '../http/call.js';
import { findPage } from '../lists/find-page.js';
import { listEnvelope } from '../lists/list-envelope.js';
import { type ListQuery, pageRequestOf } from '../lists/list-query.js';
import { grantFrom } from './grant.js';
import {
  type ConsoleLink,
  type CreatedKey,
  type KeyList,
  type KeyView,
  keyView,
  type NewConsoleLink,
  type NewKey,
} from './key.dto.js';

const LINK_SECONDS = 3600;

const usableKeysOf = (manager: EntityManager, { id }: Merchant): SelectQueryBuilder<ApiKeyRow> =>
  manager
    .createQueryBuilder(ApiKeyRow, 'key')
    .where({ merchantId: id, revoked: false })
    .andWhere('(key.expiresAt IS NULL OR key.expiresAt > now())');

async function findKey(manager: EntityManager, merchant: Merchant, id: string): Promise<ApiKeyRow> {
  const key = await usableKeysOf(manager, merchant).andWhere({ id }).getOne();
  if (!key) throw notFound('key');
  return key;
}

@Injectable()
export class Keys {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly accounts: AccountCache,
  ) {}

  async create(maker: Caller, wanted: NewKey, owner = maker.merchant): Promise<CreatedKey> {
    const grant = { ...grantFrom(maker, wanted), name: wanted.name };
    const { row, apiKey } = await this.settings.change((manager, revision) =>
      issueKey(manager, revision, owner, grant),
    );
    return { ...keyView(row), apiKey };
  }

  async createLink(maker: Caller, { origin }: Call, wanted: NewConsoleLink): Promise<ConsoleLink> {
    const { merchantId = maker.merchant.id, scopes = ['read'], expiresInSeconds = LINK_SECONDS } = wanted;
    if (!this.accounts.merchant(merchantId)) await this.settings.refresh();
    const owner = this.accounts.within(maker.merchant, merchantId);
    if (!owner) throw notFound('merchant');
    const { apiKey: token, ...key } = await this.create(
      maker,
      { name: 'Console link', scopes, expiresInSeconds },
      owner,
    );
    // A fragment never reaches a server, a proxy's log or a Referer header.
    return { ...key, url: `${origin}/#token=${token}`, token };
  }

  async list(merchant: Merchant, call: Call, query: ListQuery): Promise<KeyList> {
    const page = pageRequestOf(query, 'key');
    const { rows, total } = await findPage(usableKeysOf(this.database.manager, merchant), 'key', page);
    return listEnvelope(call, page, { rows: rows.map(keyView), total });
  }

  async get(merchant: Merchant, id: string): Promise<KeyView> {
    return keyView(await findKey(this.database.manager, merchant, id));
  }

  revoke(merchant: Merchant, id: string): Promise<void> {
    return this.settings.changeEverywhere(async (manager, revision) => {
      await findKey(manager, merchant, id);
      await manager.update(ApiKeyRow, { id }, { revoked: true, revision });
    });
  }
}
