import type { CallOptions } from '../transport.js';
import type * as Api from '../types.js';
import { Resource } from './resource.js';

export class Analytics extends Resource {
  get(query?: Api.AnalyticsQuery, options?: CallOptions): Promise<Api.Analytics> {
    return this.transport.json({ method: 'GET', path: '/v1/webhooks/dispatches/analytics', query }, options);
  }
}
