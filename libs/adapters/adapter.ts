import type { Attempt, Verdict } from '#domain/dispatch.js';
import type { PartnerRules } from '#domain/eligibility.js';
import type { Endpoint } from '#domain/endpoint.js';
import type { EventHeader, OpenEvent } from '#domain/event.js';
import { timeOf } from '#domain/ids.js';
import type { HttpRequest, HttpResponse } from './http/message.js';

/** Everything that a request is made from. */
export interface Delivery {
  event: OpenEvent;
  endpoint: Endpoint;
  dispatchId: string;
  nowMs: number;
}

export interface DeliveryResult {
  verdict: Verdict;
  /** Absent when the event could not be made into a request, so that nothing was sent. */
  attempt?: Attempt;
}

/** The event cannot be made into a request. The message names the field, and never quotes the payload. */
export class InvalidPayload extends Error {}

export interface AdapterRequest extends HttpRequest {
  /** The URL with its macros filled in and its credentials masked. */
  expandedUrl?: string;
}

/** JSON Schema. A credential is `writeOnly`; a `description` completes "must be …" when a pattern is not met. */
export interface ConfigSchema {
  type: 'object';
  properties: Record<string, { writeOnly?: boolean; [keyword: string]: unknown }>;
  required?: string[];
  additionalProperties: false;
}

/** One kind of endpoint. `Config` is what its schema allows. */
export interface Adapter<Config> {
  rules: PartnerRules;
  configSchema: ConfigSchema;
  /** Headers that `request` sets, in lower case. An endpoint may not set them too. */
  ownHeaders?: string[];
  /** The partner's live URL. */
  defaultUrl?(config: Config): string;
  /** Throws `invalid` for what a schema cannot say. */
  check?(config: Config, url: string): void;
  /** Pure. Throws `InvalidPayload`. */
  request(delivery: Delivery, config: Config): AdapterRequest;
  /** Pure. Sees whole responses only. */
  judge(response: HttpResponse, delivery: Delivery): Verdict;
}

export const isPing = ({ event }: Delivery): boolean => event.header.testEndpointId !== undefined;

export const occurredAtMsOf = (header: EventHeader): number => header.occurredAtMs ?? timeOf(header.id);
