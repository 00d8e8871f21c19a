import { Injectable } from '@nestjs/common';
import { IsNull } from 'typeorm';
import { newId } from '#domain/ids.js';
import { Refusal } from '#domain/refusal.js';
import { issueKey } from '#store/accounts/api-keys.js';
import { MerchantRow } from '#store/accounts/merchant.entity.js';
import { Database } from '#store/database.js';
import { Settings } from '#store/settings/settings.js';
import type { Caller } from '../auth/caller.js';
import type { Call } from '../http/call.js';
import { grantFrom } from '../keys/grant.js';
import { findPage } from '../lists/find-page.js';
import { listEnvelope } from '../lists/list-envelope.js';
import { pageRequestOf } from '../lists/list-query.js';
import {
  type CreatedMerchant,
  type MerchantList,
  type MerchantQuery,
  merchantView,
  type NewMerchant,
} from './merchant.dto.js';

@Injectable()
export class Merchants {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
  ) {}

  /** The admin makes merchants, and a merchant makes sub-accounts. */
  create(maker: Caller | undefined, { name, externalId, sandbox, scopes }: NewMerchant): Promise<CreatedMerchant> {
    const platform = maker?.merchant;
    if (platform?.platformId) throw new Refusal('forbidden', 'A sub-account cannot have sub-accounts');
    const grant = grantFrom(maker, { scopes });

    return this.settings.change(async (manager, revision) => {
      const existing =
        externalId && (await manager.findOneBy(MerchantRow, { externalId, platformId: platform?.id ?? IsNull() }));
      if (existing) return merchantView(existing);

      const row: MerchantRow = {
        id: newId('bus'),
        name,
        platformId: platform?.id ?? null,
        externalId: externalId ?? null,
        sandbox: Boolean(sandbox || platform?.sandbox),
        revision,
      };
      await manager.insert(MerchantRow, row);
      const { apiKey } = await issueKey(manager, revision, row, grant);
      return { ...merchantView(row), apiKey };
    });
  }

  async list(call: Call, query: MerchantQuery): Promise<MerchantList> {
    const page = pageRequestOf(query, 'bus');
    const matching = this.database.createQueryBuilder(MerchantRow, 'merchant');
    if (call.merchant) matching.andWhere({ platformId: call.merchant.id });
    if (query.externalid) matching.andWhere({ externalId: query.externalid });
    const { rows, total } = await findPage(matching, 'bus', page);
    return listEnvelope(call, page, { rows: rows.map(merchantView), total }, (merchant) => merchant.merchantId);
  }
}
