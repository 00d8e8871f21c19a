import type { Query } from './urls.js';

/** Stands in for a shape until the OpenAPI document describes it. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
type Open = Record<string, any>;

export interface ErrorBody {
  statusCode: number;
  code: string;
  category: string;
  message: string;
  params?: Record<string, string>[];
}
export interface Page<Item> {
  offset: number;
  limit: number;
  total: number;
  totalIsCapped?: boolean;
  hasMore: boolean;
  nextCursor: string | null;
  data: Item[];
}
export interface NewEvent {
  type: string;
  data: unknown;
  resource?: string;
  resourceId?: string;
  tags?: string[];
  idempotencyKey?: string;
}
export type ListQuery = Query;
export type EventQuery = Query;
export type DispatchQuery = Query;
export type ExportQuery = Query;
export type AnalyticsQuery = Query;
export type EndpointQuery = Query;
export type ReplayQuery = Query;
export type MerchantQuery = Query;
export type Analytics = Open;
export type Consent = Open;
export type ConsoleLink = Open;
export type CreatedEndpoint = Open;
export type CreatedKey = Open;
export type CreatedMerchant = Open;
export type Dispatch = Open;
export type DispatchDetail = Open;
export type Endpoint = Open;
export type EndpointChanges = Open;
export type EndpointSettings = Open;
export type EndpointVersion = Open;
export type Event = Open;
export type EventDetail = Open;
export type EventType = Open;
export type EventTypeFields = Open;
export type Key = Open;
export type Merchant = Open;
export type NewConsoleLink = Open;
export type NewEndpoint = Open;
export type NewEventType = Open;
export type NewKey = Open;
export type NewMerchant = Open;
export type NewReplay = Open;
export type Preview = Open;
export type PreviewRequest = Open;
export type PublishedBatch = Open;
export type PublishedEvent = Open;
export type Replay = Open;
export type ResendReceipt = Open;
export type RotatedSecret = Open;
export type SecretRotation = Open;
export type Subject = Open;
export type TestReceipt = Open;
export type Me = Open;
