import { Injectable } from '@nestjs/common';
import type { Merchant } from '#domain/account.js';
import { TEST_EVENT_TYPE } from '#domain/event.js';
import { dispatchIdOf, newId } from '#domain/ids.js';
import { sealEvent } from '#runtime/event-sealing.js';
import { Keyring } from '#runtime/keyring.js';
import { Settings } from '#store/settings/settings.js';
import { Publisher } from '../publishing/publisher.js';
import { EndpointReads } from './endpoint-reads.js';
import type { TestPing } from './endpoint-view.js';

@Injectable()
export class TestPings {
  constructor(
    private readonly keyring: Keyring,
    private readonly settings: Settings,
    private readonly endpoints: EndpointReads,
    private readonly publisher: Publisher,
  ) {}

  async send(merchant: Merchant, endpointId: string): Promise<TestPing> {
    await this.endpoints.find(merchant, endpointId);
    await this.settings.refresh();
    const id = newId('wbh');
    const ping = sealEvent(this.keyring, {
      id,
      merchantId: merchant.id,
      platformId: merchant.platformId,
      settingsRevision: this.settings.revision,
      type: TEST_EVENT_TYPE,
      data: Buffer.from(JSON.stringify({ message: 'This is a test from Malote.', endpointId })),
      testEndpointId: endpointId,
    });
    await this.publisher.append([ping]);
    return { id, eventId: id, dispatchId: dispatchIdOf(id, endpointId) };
  }
}
