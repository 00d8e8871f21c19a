import { Card, Group, SegmentedControl, Stack } from '@mantine/core';
import { MailCheck } from 'lucide-react';
import type { CallOptions, Dispatch, Malote, Page as PageOf } from '#client/index.js';
import { EndpointName, shortUrl } from '../endpoints/all-endpoints.js';
import { EndpointFilter } from '../endpoints/endpoint-filter.js';
import { ReplayButton } from '../replays/replay-dialog.js';
import { RecentReplays } from '../replays/replays-page.js';
import { countOf } from '../ui/format.js';
import { TimeFilter } from '../ui/filter-inputs.js';
import { Hint, Page } from '../ui/page.js';
import { PagedRows } from '../ui/paged-rows.js';
import { type Column, TwoLines } from '../ui/rows.js';
import { Empty } from '../ui/states.js';
import { Time } from '../ui/time.js';
import { useUrlState } from '../ui/url-state.js';
import { latestDispatches, summaryOf } from './summary.js';

type Row = Dispatch & { otherEndpoints?: number };
type Query = { endpoint?: string; daterangegte?: string; daterangelt?: string; cursor?: string };

/** A dead letter stays one for good, so those that still matter are found through the events that are failed. */
async function readUnrecovered(client: Malote, query: Query, options: CallOptions): Promise<PageOf<Row>> {
  const page = await client.events.list({ ...query, status: ['failed'] }, options);
  const part = query.endpoint?.toLowerCase() ?? '';
  const isWanted = ({ status, endpointId, endpoint }: Dispatch) =>
    status === 'dead_letter' && (endpointId === part || endpoint.toLowerCase().includes(part));
  const rows = page.data.flatMap((event) => {
    const [first, ...others] = latestDispatches(event).filter(isWanted);
    const shown = first ?? event.dispatches.findLast(({ status }) => status === 'dead_letter');
    return shown ? { ...shown, otherEndpoints: others.length } : [];
  });
  return { ...page, data: rows };
}

const readAll = (client: Malote, query: Query, options: CallOptions) =>
  client.dispatches.list({ ...query, status: ['dead_letter'] }, options);

const COLUMNS: Column<Row>[] = [
  {
    heading: 'Event',
    width: '31%',
    cell: ({ event, eventId }) => <TwoLines first={event} second={eventId} to={`/events/${eventId}`} />,
  },
  {
    heading: 'Endpoint',
    cell: ({ endpointId, endpoint, otherEndpoints }) => (
      <TwoLines
        first={<EndpointName id={endpointId} url={endpoint} />}
        second={otherEndpoints ? `and ${countOf(otherEndpoints, 'other')}` : shortUrl(endpoint)}
      />
    ),
  },
  {
    heading: 'Cause',
    cell: (row) => (
      <TwoLines first={summaryOf(row)} second={row.detail ?? `After ${countOf(row.attempts, 'attempt')}`} />
    ),
  },
  { heading: 'Last tried (UTC)', width: 150, align: 'right', cell: (row) => <Time at={row.lastAttemptAt} /> },
];

export function DeadLettersPage() {
  const [{ show = 'unrecovered', ...filter }, change] = useUrlState([
    'show',
    'endpoint',
    'daterangegte',
    'daterangelt',
  ]);
  const read = show === 'all' ? readAll : readUnrecovered;
  return (
    <Page
      title="Dead letters"
      about="What Malote has given up on. Fix the receiver first, and then replay."
      actions={<ReplayButton filter={{ ...filter, status: ['failed'] }} />}
    >
      <RecentReplays />
      <Card component="search" padding="md">
        <Stack gap="sm">
          <div className="columns">
            <EndpointFilter label="Endpoint" value={filter.endpoint} onChange={(endpoint) => change({ endpoint })} />
            <TimeFilter
              label="From"
              value={filter.daterangegte}
              onChange={(daterangegte) => change({ daterangegte })}
            />
            <TimeFilter label="Before" value={filter.daterangelt} onChange={(daterangelt) => change({ daterangelt })} />
          </div>
          <Group gap="sm">
            <SegmentedControl
              size="xs"
              aria-label="Show"
              data={[
                { value: 'unrecovered', label: 'Not recovered' },
                { value: 'all', label: 'All' },
              ]}
              value={show}
              onChange={(show) => change({ show })}
            />
            <Hint>
              {show === 'all'
                ? 'Every dead letter, even those that were delivered later.'
                : !filter.endpoint && 'Choose an endpoint to include events that are still on their way to another.'}
            </Hint>
          </Group>
        </Stack>
      </Card>
      <PagedRows
        label="Dead letters"
        filters={[show, filter]}
        read={(client, position, options) => read(client, { ...filter, ...position }, options)}
        refetchInterval={5000}
        keyOf={(row: Row) => row.id}
        columns={COLUMNS}
        empty={
          <Empty icon={MailCheck} title="No dead letters">
            {Object.keys(filter).length > 0
              ? 'None matches these filters.'
              : 'An event shows here when its retries run out, or an endpoint refuses it for good.'}
          </Empty>
        }
      />
    </Page>
  );
}
