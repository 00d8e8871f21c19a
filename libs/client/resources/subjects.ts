import type { CallOptions } from '../transport.js';
import type * as Api from '../types.js';
import { path } from '../urls.js';
import { Resource } from './resource.js';

export class Subjects extends Resource {
  async get(id: string, options?: CallOptions): Promise<Api.Subject> {
    return this.transport.json({ method: 'GET', path: path`/v1/subjects/${id}` }, options);
  }

  async setConsent(id: string, body: Api.Consent, options?: CallOptions): Promise<Api.Subject> {
    return this.transport.json({ method: 'PUT', path: path`/v1/subjects/${id}/consent`, body }, options);
  }

  async erase(id: string, options?: CallOptions): Promise<Api.Subject> {
    return this.transport.json({ method: 'DELETE', path: path`/v1/subjects/${id}`, repeatable: true }, options);
  }
}
