import type { PoolClient } from 'pg';
import { EVENT_STATUSES, type EventStatus } from '#domain/event-status.js';
import { isId } from '#domain/ids.js';
import { matchesType } from '#domain/subscription.js';
import type { DispatchRow } from './dispatch.entity.js';
import type { EventRow } from './event.entity.js';
import {
  anyOf,
  countOf,
  directionOf,
  distinctValues,
  ownersOf,
  type Page,
  pageOf,
  Parameters,
  rangesOf,
  type Scope,
  type Seek,
  upTo,
} from './seek.js';
import { eventTable } from './tables.js';

export interface EventFilter extends Scope {
  eventId?: string;
  statuses?: readonly EventStatus[];
  /** Types, or patterns such as `transaction.*`. */
  types?: string[];
  resource?: string;
  resourceId?: string;
  tag?: string;
  idempotencyKey?: string;
  /** Events with a dispatch to one of these, which must be the scope's own. `statuses` is then judged for each alone. */
  endpointIds?: string[];
}

const LEADS = ['eventId', 'idempotencyKey', 'resourceId', 'tag', 'endpointIds', 'resource', 'types'] as const;
/** The filter whose index is walked, while the others are checked row by row. */
type Lead = (typeof LEADS)[number] | 'statuses';
const SAMPLE_ROWS = 2000;

const statusesOf = ({ statuses = EVENT_STATUSES }: EventFilter, parameters: Parameters): string =>
  parameters.add([...new Set(statuses.map((status) => EVENT_STATUSES.indexOf(status)))], 'smallint[]');

/** An event published without a key has its id for one. */
function keyMatches(key: string, parameters: Parameters, alias: string): string[] {
  const byId = isId('wbh', key) ? [`${alias}.id = ${parameters.id(key)} AND ${alias}.idempotency_key IS NULL`] : [];
  return [`${alias}.idempotency_key = ${parameters.add(key, 'text')}`, ...byId];
}

function seekOf(lead: Lead, filter: EventFilter, parameters: Parameters): Seek {
  const text = (value: unknown) => parameters.add(value, 'text');
  const owned = (...conditions: string[]) =>
    ownersOf(filter, parameters).flatMap((owner) => conditions.map((condition) => `${owner} AND ${condition}`));
  const events = { table: 'events', key: 'id' };
  // With an endpoint named, the event's own status says nothing.
  const status = () => statusesOf(filter.endpointIds ? { ...filter, statuses: undefined } : filter, parameters);
  const narrow = (...branches: string[]): Seek => ({
    ...events,
    branches,
    checks: [anyOf(ownersOf(filter, parameters)), 't.is_stored'],
  });
  const byValue = (condition: string) => (filter.withSubAccounts ? [condition] : owned(condition));
  switch (lead) {
    case 'eventId':
      return narrow(`t.id = ${parameters.id(filter.eventId!)}`);
    case 'idempotencyKey': {
      const [byKey, ...byId] = keyMatches(filter.idempotencyKey!, parameters, 't');
      return narrow(...byValue(byKey!), ...byId);
    }
    case 'resourceId':
      return narrow(...byValue(`t.resource_id = ${text(filter.resourceId)}`));
    case 'tag':
      return { table: 'event_tags', key: 'event_id', branches: owned(`t.tag = ${text(filter.tag)}`) };
    case 'endpointIds': {
      const each = { endpoint_id: parameters.ids(filter.endpointIds!), event_status: statusesOf(filter, parameters) };
      return { table: 'dispatches', key: 'event_id', branches: ['true'], each };
    }
    case 'resource':
      return { ...events, branches: owned(`t.resource = ${text(filter.resource)}`), each: { status: status() } };
    case 'types': {
      const each = { type: parameters.add(filter.types, 'text[]'), status: status() };
      return { ...events, branches: ownersOf(filter, parameters), each };
    }
    case 'statuses':
      return { ...events, branches: owned('t.is_stored'), each: { status: status() } };
  }
}

/** The filters that the lead's index leaves open, as conditions on the event `e`. */
function conditionsBesides(lead: Lead, filter: EventFilter, parameters: Parameters, e: string): string[] {
  const text = (value: unknown) => parameters.add(value, 'text');
  const conditions: Record<(typeof LEADS)[number], () => string> = {
    eventId: () => `${e}.id = ${parameters.id(filter.eventId!)}`,
    idempotencyKey: () => anyOf(keyMatches(filter.idempotencyKey!, parameters, e)),
    resourceId: () => `${e}.resource_id = ${text(filter.resourceId)}`,
    resource: () => `${e}.resource = ${text(filter.resource)}`,
    types: () => `${e}.type = ANY(${parameters.add(filter.types, 'text[]')})`,
    tag: () => `EXISTS (SELECT FROM event_tags g WHERE (g.merchant_id, g.tag, g.event_id) =
      (${e}.merchant_id, ${text(filter.tag)}, ${e}.id) OFFSET 0)`,
    endpointIds: () => `EXISTS (SELECT FROM dispatches d WHERE d.event_id = ${e}.id AND (
      d.endpoint_id = ANY(${parameters.ids(filter.endpointIds!)})
      AND d.event_status = ANY(${statusesOf(filter, parameters)})) IS TRUE OFFSET 0)`,
  };
  const open = LEADS.filter((name) => name !== lead && filter[name] !== undefined).map((name) => conditions[name]());
  const isStatusOpen = filter.statuses && !filter.endpointIds && !['resource', 'types', 'statuses'].includes(lead);
  return isStatusOpen ? [...open, `${e}.status = ANY(${statusesOf(filter, parameters)})`] : open;
}

/** The events that match a filter, read inside `reading`. */
export class EventSearch {
  private constructor(
    private readonly client: PoolClient,
    private readonly filter: EventFilter,
    private readonly lead: Lead,
  ) {}

  static async of(client: PoolClient, given: EventFilter): Promise<EventSearch> {
    const filter = { ...given, types: given.types && (await typesMatching(client, given, given.types)) };
    const leads: Lead[] = LEADS.filter((name) => filter[name] !== undefined);
    if (leads.length === 0 || (filter.statuses && leads.join() === 'tag')) leads.push('statuses');
    // Which filter leaves the fewest rows differs from one merchant to the next, so a short count decides.
    let [lead, fewest] = [leads[0]!, SAMPLE_ROWS];
    for (const candidate of leads.length > 1 ? leads : []) {
      const parameters = new Parameters();
      const ranges = rangesOf(seekOf(candidate, filter, parameters), filter, parameters, upTo(fewest));
      const rows = await countOf(client, ranges, parameters, fewest);
      if (rows < fewest) [lead, fewest] = [candidate, rows];
    }
    return new EventSearch(client, filter, lead);
  }

  page(page: Page): Promise<EventRow[]> {
    const parameters = new Parameters();
    return eventTable.read(
      this.client,
      `SELECT ${eventTable.selection('e')} FROM (${pageOf(this.ranges(parameters, page, ['e.is_stored']), page)}) page,
         LATERAL (SELECT * FROM events WHERE id = page.key LIMIT 1) e ORDER BY page.key ${directionOf(page.ascending)}`,
      parameters.values,
    );
  }

  count(cap?: number): Promise<number> {
    const parameters = new Parameters();
    const ranges = this.ranges(parameters, upTo(cap), []);
    const canRepeat = this.lead === 'endpointIds' && this.filter.endpointIds!.length > 1;
    // Unlike DISTINCT, a recursive union drops repeats as it goes, and so stops at the cap.
    const once = `WITH RECURSIVE once AS ((${ranges}) UNION SELECT * FROM once WHERE false) SELECT FROM once`;
    return countOf(this.client, canRepeat ? once : ranges, parameters, cap);
  }

  /** Of an event's dispatches, those that give it a wanted status for an endpoint that the filter allows. */
  matchingAmong(dispatches: DispatchRow[]): DispatchRow[] {
    const { endpointIds, statuses = EVENT_STATUSES } = this.filter;
    return dispatches.filter(
      ({ endpointId, eventStatus }) => statuses.includes(eventStatus!) && (endpointIds?.includes(endpointId) ?? true),
    );
  }

  /** The event's status for the endpoints that the filter names, or else its own. */
  statusOf(event: EventRow, dispatches: DispatchRow[]): EventStatus {
    const named = this.filter.endpointIds ? this.matchingAmong(dispatches) : [];
    return EVENT_STATUSES.find((status) => named.some(({ eventStatus }) => eventStatus === status)) ?? event.status;
  }

  /** `required` is asked of the event only when another table leads. */
  private ranges(parameters: Parameters, page: Page | undefined, required: string[]): string {
    const { filter, lead } = this;
    const seek = seekOf(lead, filter, parameters);
    const checks = [...(seek.checks ?? [])];
    if (seek.table === 'events') checks.push(...conditionsBesides(lead, filter, parameters, 't'));
    else {
      const open = [...required, ...conditionsBesides(lead, filter, parameters, 'e')];
      if (open.length > 0) checks.push(`SELECT ${open.join(' AND ')} FROM events e WHERE e.id = t.event_id`);
    }
    return rangesOf({ ...seek, checks }, filter, parameters, page);
  }
}

async function typesMatching(client: PoolClient, scope: Scope, patterns: string[]): Promise<string[]> {
  if (!patterns.some((pattern) => pattern.endsWith('*'))) return [...new Set(patterns)];
  const parameters = new Parameters();
  const seek = { table: 'events', branches: ownersOf(scope, parameters) };
  const types = await distinctValues<string>(client, seek, 'type', parameters);
  return types.filter((type) => patterns.some((pattern) => matchesType(pattern, type)));
}
