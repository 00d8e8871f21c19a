import { IntersectionType } from '@nestjs/swagger';
import { DISPATCH_STATUSES, type DispatchStatus } from '#domain/dispatch.js';
import { EVENT_STATUSES, type EventStatus } from '#domain/event-status.js';
import { type Reason, REASONS } from '#store/read-model/dispatch.entity.js';
import { choice, flag, listOf, Parameter, type Shape, text, trimmed, whole } from '../http/fields.js';
import { DateRangeQuery, ListQuery } from '../lists/list-query.js';

const MAX_VALUES = 20;

/** Postgres cannot be asked about a NUL. */
const searchText = (maxLength = 255): Shape => ({
  ...text(maxLength),
  expected: `text of 1 to ${maxLength} characters, none of them NUL`,
  accepts: (value) => text(maxLength).accepts(value) && !(value as string).includes('\0'),
});

/** Ids are opaque, so one that nothing could have matches nothing, like any unknown one. */
const anyId = trimmed(searchText());
const someOf = (item: Shape) => listOf(item, 1, MAX_VALUES);

export class SubAccountsQuery {
  @Parameter(flag, { description: "Also search the caller's sub-accounts" }) subaccounts?: boolean;
}

export class EndpointQuery extends SubAccountsQuery {
  @Parameter(trimmed(searchText(2048)), { description: "An endpoint's id, or a part of its URL" }) endpoint?: string;
}

/** The filters of the event list, which are also a replay's. */
export class EventFilterQuery extends IntersectionType(EndpointQuery, DateRangeQuery) {
  @Parameter(someOf(choice(EVENT_STATUSES)), { description: 'With `endpoint`, judged for that endpoint alone' })
  status?: EventStatus[];
  @Parameter(someOf(searchText()), { description: 'Types, or prefixes such as `order.*`' }) type?: string[];
  @Parameter(anyId) eventid?: string;
  @Parameter(searchText(), { example: 'order' }) resource?: string;
  @Parameter(searchText(), { example: 'ord_1042' }) resourceid?: string;
  @Parameter(searchText()) tag?: string;
  @Parameter(searchText(), { description: "The publisher's key, or the id of an event published without one" })
  idempotencykey?: string;
}

/** The filters of the dispatch list, which are also the export's. */
export class DispatchFilterQuery extends IntersectionType(EndpointQuery, DateRangeQuery) {
  @Parameter(someOf(choice(DISPATCH_STATUSES))) status?: DispatchStatus[];
  @Parameter(someOf(choice(REASONS))) reason?: Reason[];
  @Parameter(anyId) eventid?: string;
  @Parameter(whole(100, 999), { description: 'The status code of the last answer' }) responsestatus?: number;
  @Parameter(flag, { description: 'Only those that wait for a retry or are dead letters' }) onlyerrored?: boolean;
  @Parameter(anyId, { description: 'The `x-request-id` of the resend that made them' }) requestid?: string;
  @Parameter(anyId) replayid?: string;
}

export class EventListQuery extends IntersectionType(EventFilterQuery, ListQuery) {}
export class DispatchListQuery extends IntersectionType(DispatchFilterQuery, ListQuery) {}
