import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import type { DeliveryResult } from '#adapters/adapter.js';
import { Courier } from '#adapters/courier.js';
import type { Endpoint } from '#domain/endpoint.js';
import type { OpenEvent } from '#domain/event.js';
import { openEvent } from '#runtime/event-sealing.js';
import { Keyring } from '#runtime/keyring.js';
import { Budget } from '../flow/budget.js';
import type { SharedParcel, Work } from './work.js';

const MAX_REQUESTS = 8192;
const MAX_REQUEST_BYTES = 512 * 1024 * 1024;
// A payload that compressed by more than this is not kept open for the parcel's other dispatches.
const MAX_KEPT_EXPANSION = 5;

/** Makes requests, under the limits that all of this dispatcher's endpoints share. */
@Injectable()
export class Attempts implements OnApplicationShutdown {
  readonly inFlight = new Budget(MAX_REQUESTS, MAX_REQUEST_BYTES);

  constructor(
    private readonly courier: Courier,
    private readonly keyring: Keyring,
  ) {}

  /** Half of the budget is kept for the deserving: endpoints that answer promptly, or have nothing in flight. */
  hasRoom(isDeserving: boolean): boolean {
    return this.inFlight.shareUsed < (isDeserving ? 1 : 0.5);
  }

  async make({ parcel, dispatch }: Work, endpoint: Endpoint, nowMs: number): Promise<DeliveryResult> {
    let event: OpenEvent;
    try {
      event = parcel.opened ?? this.open(parcel);
    } catch (error) {
      const detail = `the stored event cannot be opened: ${(error as Error).message}`;
      return { verdict: { kind: 'permanent', reason: 'invalid_payload', detail } };
    }
    this.inFlight.take(event.data.length);
    const result = await this.courier.deliver({ event, endpoint, dispatchId: dispatch.id, nowMs });
    this.inFlight.giveBack(event.data.length);
    return result;
  }

  onApplicationShutdown(): Promise<void> {
    return this.courier.close();
  }

  private open(parcel: SharedParcel): OpenEvent {
    const event = openEvent(this.keyring, parcel.event);
    if (parcel.dispatches.length > 1 && event.data.length <= parcel.event.sealedData.length * MAX_KEPT_EXPANSION)
      parcel.opened = event;
    return event;
  }
}
