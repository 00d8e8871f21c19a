import { Injectable } from '@nestjs/common';
import { type EntityManager, MoreThanOrEqual, Not } from 'typeorm';
import { checkSettings, displayUrlOf, type DraftSettings } from '#adapters/endpoint-settings.js';
import { checkSecret, newSecret } from '#adapters/secrets.js';
import type { Merchant } from '#domain/account.js';
import type { Endpoint, EndpointSettings } from '#domain/endpoint.js';
import { checkFilter } from '#domain/filter.js';
import { newId } from '#domain/ids.js';
import { invalid } from '#domain/refusal.js';
import { DAY_MS } from '#domain/time.js';
import { Config } from '#runtime/config.js';
import { Keyring } from '#runtime/keyring.js';
import { openEndpoint, saveEndpoint } from '#store/settings/endpoint-rows.js';
import { EndpointRow, EndpointVersionRow } from '#store/settings/endpoint.entity.js';
import { Settings } from '#store/settings/settings.js';
import type { EndpointFields, NewEndpoint, SecretRotation } from './endpoint-input.js';
import { findOwnEndpoint } from './endpoint-reads.js';
import { created, type GivenSettings, rolledBack, sharesCredentials } from './next-settings.js';

// Every process holds every endpoint in memory.
const MAX_METADATA_LENGTH = 16 * 1024;

type Edit = (before: Endpoint, manager: EntityManager) => Partial<Endpoint> | Promise<Partial<Endpoint>>;

@Injectable()
export class EndpointChanges {
  constructor(
    private readonly config: Config,
    private readonly keyring: Keyring,
    private readonly settings: Settings,
  ) {}

  create(
    merchant: Merchant,
    { externalId, secret, ...given }: NewEndpoint,
  ): Promise<{ endpoint: Endpoint; isNew: boolean }> {
    const { keyring } = this;
    const checked = this.checked(merchant, created(given));
    const secrets = { current: secret === undefined ? newSecret() : checkSecret(secret) };

    return this.settings.change(async (manager, revision) => {
      const siblings = { merchantId: merchant.id, deleted: false };
      const existing = externalId && (await manager.findOneBy(EndpointRow, { ...siblings, externalId }));
      if (existing) return { endpoint: openEndpoint(keyring, existing), isNew: false };
      const limit = this.config.limits.endpointsPerMerchant;
      if ((await manager.countBy(EndpointRow, siblings)) >= limit) {
        throw invalid('endpoint', `would be one more than the limit of ${limit} endpoints for a merchant`);
      }
      const fresh = { id: newId('wbe'), externalId: externalId ?? null, disabledReason: null, retriesReleasedAtMs: 0 };
      const endpoint = await saveEndpoint(
        { manager, revision, keyring },
        { ...siblings, ...fresh, ...checked, secrets },
      );
      return { endpoint, isNew: true };
    });
  }

  update(
    merchant: Merchant,
    id: string,
    fields: EndpointFields,
    combine: (before: EndpointSettings, given: GivenSettings) => DraftSettings,
  ): Promise<Endpoint> {
    const { externalId, secret, ...given } = fields;
    return this.edit(merchant, id, async (before, manager) => {
      if (secret !== undefined && secret !== before.secrets.current)
        throw invalid('secret', 'is changed with rotate-secret');
      const namesake = { merchantId: merchant.id, deleted: false, externalId, id: Not(id) };
      if (externalId && (await manager.existsBy(EndpointRow, namesake)))
        throw invalid('externalId', "is another endpoint's");
      return {
        ...this.checked(merchant, combine(before.settings, given)),
        externalId: 'externalId' in fields ? (externalId ?? null) : before.externalId,
      };
    });
  }

  delete(merchant: Merchant, id: string): Promise<Endpoint> {
    return this.edit(merchant, id, () => ({ deleted: true }));
  }

  releaseRetries(merchant: Merchant, id: string): Promise<Endpoint> {
    return this.edit(merchant, id, () => ({ retriesReleasedAtMs: Date.now() }));
  }

  rotateSecret(merchant: Merchant, id: string, { secret, overlapSeconds }: SecretRotation): Promise<Endpoint> {
    const current = secret === undefined ? newSecret() : checkSecret(secret);
    const untilMs = Date.now() + (overlapSeconds === undefined ? DAY_MS : overlapSeconds * 1000);
    // A call that is repeated must not push out the secret that receivers still hold.
    return this.edit(merchant, id, ({ secrets }) =>
      current === secrets.current ? {} : { secrets: { current, previous: { secret: secrets.current, untilMs } } },
    );
  }

  rollBack(merchant: Merchant, id: string, version: number): Promise<Endpoint> {
    return this.edit(merchant, id, async (before, manager) => {
      if (version > before.version) throw invalid('version', `must be from 1 to ${before.version}`);
      const where = { endpointId: id, version: MoreThanOrEqual(version) };
      const rows = await manager.find(EndpointVersionRow, { where, order: { version: 'ASC' } });
      const since = rows.map((row) => this.keyring.openJson<EndpointSettings>(row.sealedSettings));
      const target = since[0]!;
      const latest = since.findLast((settings) => sharesCredentials(settings, target))!;
      return this.checked(merchant, rolledBack(before.settings, target, latest));
    });
  }

  private edit(merchant: Merchant, id: string, edit: Edit): Promise<Endpoint> {
    const { keyring } = this;
    return this.settings.change(async (manager, revision) => {
      const before = await findOwnEndpoint(manager, keyring, merchant, id);
      return saveEndpoint({ manager, revision, keyring }, { ...before, ...(await edit(before, manager)) }, before);
    });
  }

  private checked({ sandbox }: Merchant, draft: DraftSettings): Pick<Endpoint, 'settings' | 'displayUrl'> {
    if (draft.filter) checkFilter(draft.filter);
    if (draft.metadata && JSON.stringify(draft.metadata).length > MAX_METADATA_LENGTH) {
      throw invalid('metadata', `must be at most ${MAX_METADATA_LENGTH} characters`);
    }
    const settings = checkSettings(draft, { sandbox, allowNetworks: this.config.outbound.allowNetworks });
    return { settings, displayUrl: displayUrlOf(settings) };
  }
}
