import { ActionIcon } from '@mantine/core';
import { useQueryClient } from '@tanstack/react-query';
import { Inbox, RefreshCw, SearchX } from 'lucide-react';
import { useNavigate } from 'react-router';
import type { Event } from '#client/index.js';
import { latestDispatches, summaryOf } from '../dispatches/summary.js';
import { ReplayButton } from '../replays/replay-dialog.js';
import { useWorkspace } from '../session/workspace.js';
import { useEventPath } from '../sub-accounts/sub-accounts-switch.js';
import { NOTHING } from '../ui/format.js';
import { Page } from '../ui/page.js';
import { PagedRows } from '../ui/paged-rows.js';
import { TwoLines } from '../ui/rows.js';
import { Empty } from '../ui/states.js';
import { Status } from '../ui/status.js';
import { Time } from '../ui/time.js';
import { EventFilters, useEventFilters } from './event-filters.js';

function Delivery({ event }: { event: Event }) {
  const latest = latestDispatches(event);
  if (latest.length === 0) return event.status === 'pending' ? 'Being routed' : 'No subscriber';
  const delivered = latest.filter(({ status }) => status === 'delivered').length;
  const troubled =
    latest.find(({ status }) => status === 'dead_letter') ?? latest.find(({ status }) => status !== 'delivered');
  return <TwoLines first={`${delivered} of ${latest.length} delivered`} second={troubled && summaryOf(troubled)} />;
}

export function EventsPage() {
  const { query, isFiltered } = useEventFilters();
  const queries = useQueryClient();
  const navigate = useNavigate();
  const { pathTo } = useWorkspace();
  const pathOf = useEventPath();
  return (
    <Page
      title="Events"
      about="What was published, and what became of it."
      actions={
        <>
          <ActionIcon
            size="input-sm"
            variant="default"
            aria-label="Refresh"
            onClick={() => void queries.invalidateQueries()}
          >
            <RefreshCw size={15} />
          </ActionIcon>
          <ReplayButton variant="default" filter={query} onStart={() => void navigate(pathTo('/replays'))} />
        </>
      }
    >
      <EventFilters />
      <PagedRows
        label="Events"
        filters={query}
        read={(client, position, options) => client.events.list({ ...query, ...position }, options)}
        keyOf={(event: Event) => event.id}
        columns={[
          {
            heading: 'Event',
            width: '31%',
            cell: ({ id, type, merchantId }) => <TwoLines first={type} second={id} to={pathOf(id, merchantId)} />,
          },
          { heading: 'Status', width: 135, cell: ({ status }) => <Status of={status} /> },
          { heading: 'Endpoints', cell: (event) => <Delivery event={event} /> },
          {
            heading: 'Resource',
            width: '15%',
            cell: ({ resource, resourceId }) => <TwoLines first={resourceId ?? NOTHING} second={resource} />,
          },
          { heading: 'Accepted (UTC)', width: 150, align: 'right', cell: ({ createdAt }) => <Time at={createdAt} /> },
        ]}
        empty={
          isFiltered ? (
            <Empty icon={SearchX} title="No event matches">
              Try fewer filters. Events older than the retention period are gone.
            </Empty>
          ) : (
            <Empty icon={Inbox} title="No events yet">
              Publish one with <span className="mono">POST /v1/webhooks/events</span>, and it shows here.
            </Empty>
          )
        }
      />
    </Page>
  );
}
