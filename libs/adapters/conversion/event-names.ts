import { type Delivery, InvalidPayload, isPing } from '../adapter.js';

/** A custom name that no campaign optimises for. */
const PING_NAME = 'malote_test';

export interface NamingConfig {
  /** Malote's types to the partner's names. */
  eventNames?: Record<string, string>;
}

/** What a partner takes as the name of an event. `description` completes "must be …". */
export class EventNames {
  /** For `config.eventNames`. */
  readonly schema;

  constructor(
    private readonly pattern: RegExp,
    private readonly description: string,
  ) {
    this.schema = { type: 'object', additionalProperties: { type: 'string', pattern: pattern.source, description } };
  }

  nameOf(delivery: Delivery, { eventNames = {} }: NamingConfig): string {
    if (isPing(delivery)) return PING_NAME;
    const { type } = delivery.event.header;
    if (Object.hasOwn(eventNames, type)) return eventNames[type]!;
    if (this.pattern.test(type)) return type;
    throw new InvalidPayload(
      `type needs an entry in config.eventNames: the partner's event name must be ${this.description}`,
    );
  }
}
