import { Analytics } from './resources/analytics.js';
import { ConsoleLinks } from './resources/console-links.js';
import { Dispatches } from './resources/dispatches.js';
import { Endpoints } from './resources/endpoints.js';
import { EventTypes } from './resources/event-types.js';
import { Events } from './resources/events.js';
import { Keys } from './resources/keys.js';
import { Merchants } from './resources/merchants.js';
import { Replays } from './resources/replays.js';
import { Subjects } from './resources/subjects.js';
import { type CallOptions, type MaloteOptions, Transport } from './transport.js';
import type { Me } from './types.js';

/** Malote's API, for Node and for browsers. */
export class Malote {
  readonly analytics: Analytics;
  readonly consoleLinks: ConsoleLinks;
  readonly dispatches: Dispatches;
  readonly endpoints: Endpoints;
  readonly eventTypes: EventTypes;
  readonly events: Events;
  readonly keys: Keys;
  readonly merchants: Merchants;
  readonly replays: Replays;
  readonly subjects: Subjects;
  private readonly transport: Transport;

  constructor(options: MaloteOptions) {
    this.transport = new Transport(options);
    this.analytics = new Analytics(this.transport);
    this.consoleLinks = new ConsoleLinks(this.transport);
    this.dispatches = new Dispatches(this.transport);
    this.endpoints = new Endpoints(this.transport);
    this.eventTypes = new EventTypes(this.transport);
    this.events = new Events(this.transport);
    this.keys = new Keys(this.transport);
    this.merchants = new Merchants(this.transport);
    this.replays = new Replays(this.transport);
    this.subjects = new Subjects(this.transport);
  }

  /** Whose key this is, and what it may do. */
  me(options?: CallOptions): Promise<Me> {
    return this.transport.json({ method: 'GET', path: '/v1/me' }, options);
  }
}
