import type { CallOptions } from '../transport.js';
import type * as Api from '../types.js';
import { path } from '../urls.js';
import { Resource } from './resource.js';

export class Subjects extends Resource {
  get(id: string, options?: CallOptions): Promise<Api.Subject> {
    return this.transport.json({ method: 'GET', path: path`/v1/subjects/${id}` }, options);
  }

  setConsent(id: string, body: Api.Consent, options?: CallOptions): Promise<Api.Subject> {
    return this.transport.json({ method: 'PUT', path: path`/v1/subjects/${id}/consent`, body }, options);
  }

  erase(id: string, options?: CallOptions): Promise<void> {
    return this.transport.json({ method: 'DELETE', path: path`/v1/subjects/${id}`, repeatable: true }, options);
  }
}
