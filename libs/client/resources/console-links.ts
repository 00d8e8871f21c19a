import type { CallOptions } from '../transport.js';
import type * as Api from '../types.js';
import { Resource } from './resource.js';

export class ConsoleLinks extends Resource {
  /** A short-lived link that opens the console on one merchant's data. */
  create(body: Api.NewConsoleLink = {}, options?: CallOptions): Promise<Api.ConsoleLink> {
    return this.transport.json({ method: 'POST', path: '/v1/console-links', body }, options);
  }
}
