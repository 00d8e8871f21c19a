import type { components, paths } from './generated/openapi.js';

type Schemas = components['schemas'];

type DateParameter = `daterange${string}` | 'initdate' | 'enddate';

/** A list may be given as its one item, and a time as a `Date`. */
type Relaxed<Given> = {
  [Name in keyof Given]:
    | Given[Name]
    | (NonNullable<Given[Name]> extends (infer Item)[] ? Item : never)
    | (Name extends DateParameter ? Date : never);
};

type QueryOf<Path extends keyof paths> = paths[Path]['get'] extends { parameters: { query?: infer Given } }
  ? Relaxed<NonNullable<Given>>
  : never;

export type ErrorBody = Schemas['ErrorEnvelope']['error'];
export type Page<Item> = Omit<Schemas['KeyList'], 'data'> & { data: Item[] };
export type ListQuery = QueryOf<'/v1/keys'>;

export type Me = Schemas['Me'];
export type Merchant = Schemas['Merchant'];
export type MerchantQuery = QueryOf<'/v1/merchants'>;
export type NewMerchant = Schemas['NewMerchant'];
export type CreatedMerchant = Schemas['CreatedMerchant'];
export type Key = Schemas['Key'];
export type NewKey = Schemas['NewKey'];
export type CreatedKey = Schemas['CreatedKey'];
export type ConsoleLink = Schemas['ConsoleLink'];
export type NewConsoleLink = Schemas['NewConsoleLink'];

export type Endpoint = Schemas['Endpoint'];
export type EndpointQuery = QueryOf<'/v1/webhooks/endpoints'>;
export type NewEndpoint = Schemas['NewEndpoint'];
/** Null clears a field. */
export type EndpointChanges = { [Name in keyof Schemas['EndpointFields']]: Schemas['EndpointFields'][Name] | null };
export type EndpointWithSecret = Schemas['EndpointWithSecret'];
export type EndpointVersion = Schemas['EndpointVersion'];
export type SecretRotation = Schemas['SecretRotation'];
export type TestPing = Schemas['TestPing'];
export type Preview = Schemas['Preview'];

export type Event = Schemas['Event'];
export type EventDetail = Schemas['EventDetail'];
export type EventQuery = QueryOf<'/v1/webhooks/events'>;
export type NewEvent = Schemas['NewEvent'];
export type AcceptedEvent = Schemas['AcceptedEvent'];
export type AcceptedEventBatch = Schemas['AcceptedEventBatch'];
export type ResendReceipt = Schemas['ResendReceipt'];
export type EventType = Schemas['EventType'];
export type EventTypeFields = Schemas['EventTypeFields'];
export type NewEventType = Schemas['NewEventType'];

export type Dispatch = Schemas['Dispatch'];
export type DispatchDetail = Schemas['DispatchDetail'];
export type DispatchQuery = QueryOf<'/v1/webhooks/dispatches'>;
export type Attempt = Schemas['Attempt'];
export type ExportQuery = QueryOf<'/v1/webhooks/dispatches/export'>;
export type Analytics = Schemas['Analytics'];
export type AnalyticsQuery = QueryOf<'/v1/webhooks/dispatches/analytics'>;

export type Replay = Schemas['Replay'];
export type ReplayQuery = QueryOf<'/v1/webhooks/replays'>;
export type NewReplay = Omit<Schemas['NewReplay'], 'filter'> & { filter?: Relaxed<Schemas['ReplayFilter']> };

export type Subject = Schemas['Subject'];
export type Consent = NonNullable<NewEvent['consent']>;
