import { Card, Pagination } from '@mantine/core';
import { Plus, Search, SearchX, Webhook } from 'lucide-react';
import { useNavigate } from 'react-router';
import type { Endpoint } from '#client/index.js';
import { ScopedButton } from '../session/scoped-button.js';
import { useWorkspace } from '../session/workspace.js';
import { TextFilter } from '../ui/filter-inputs.js';
import { formatCount } from '../ui/format.js';
import { Page } from '../ui/page.js';
import { type Column, Rows, TwoLines } from '../ui/rows.js';
import { Empty, Loaded } from '../ui/states.js';
import { Status } from '../ui/status.js';
import { useUrlState } from '../ui/url-state.js';
import { nameOf, useAllEndpoints } from './all-endpoints.js';
import { standingOf } from './health.js';
import { kindOf } from './kinds.js';

const PAGE_SIZE = 25;

const COLUMNS: Column<Endpoint>[] = [
  {
    heading: 'Endpoint',
    width: '38%',
    cell: (row) => <TwoLines first={nameOf(row)} second={row.endpoint} to={`/endpoints/${row.id}`} />,
  },
  { heading: 'Health', width: 130, cell: (row) => <Status of={standingOf(row)} /> },
  { heading: 'Kind', width: 110, cell: ({ kind }) => kindOf(kind).label },
  {
    heading: 'Event types',
    cell: ({ events }) => <TwoLines first={events.map((type) => (type === '*' ? 'All' : type)).join(', ')} />,
  },
  { heading: 'Backlog', width: 110, align: 'right', cell: ({ backlog }) => formatCount(backlog) },
];

const matches = (endpoint: Endpoint, text: string): boolean =>
  [endpoint.id, endpoint.name, endpoint.endpoint, endpoint.externalId, endpoint.kind, standingOf(endpoint)].some(
    (field) => field?.toLowerCase().includes(text.toLowerCase()),
  );

function EndpointList({ endpoints }: { endpoints: Endpoint[] }) {
  const [{ search = '', page }, change] = useUrlState(['search', 'page']);
  const found = endpoints.filter((endpoint) => matches(endpoint, search));
  const pages = Math.ceil(found.length / PAGE_SIZE);
  const current = Math.max(1, Math.min(Math.floor(Number(page)) || 1, pages));
  return (
    <>
      <TextFilter
        aria-label="Search endpoints"
        placeholder="Search by name, URL, id, kind or health"
        leftSection={<Search size={15} />}
        maw={400}
        value={search}
        onChange={(search) => change({ search, page: undefined })}
      />
      <Card padding={0}>
        {found.length > 0 ? (
          <Rows
            label="Endpoints"
            columns={COLUMNS}
            keyOf={({ id }) => id}
            rows={found.slice((current - 1) * PAGE_SIZE, current * PAGE_SIZE)}
          />
        ) : (
          <Empty icon={SearchX} title="No endpoint matches" />
        )}
      </Card>
      <Pagination
        hideWithOnePage
        withControls={false}
        size="sm"
        ml="auto"
        total={pages}
        value={current}
        onChange={(page) => change({ page: String(page) })}
      />
    </>
  );
}

export function EndpointsPage() {
  const navigate = useNavigate();
  const { pathTo } = useWorkspace();
  return (
    <Page
      title="Endpoints"
      about="The receivers and partners that events go to."
      actions={
        <ScopedButton scope="manage" icon={Plus} onClick={() => void navigate(pathTo('/endpoints/new'))}>
          New endpoint
        </ScopedButton>
      }
    >
      <Loaded query={useAllEndpoints(5000)}>
        {(endpoints) =>
          endpoints.length > 0 ? (
            <EndpointList endpoints={endpoints} />
          ) : (
            <Card>
              <Empty icon={Webhook} title="No endpoints yet">
                Add one, and the events that it subscribes to are sent there.
              </Empty>
            </Card>
          )
        }
      </Loaded>
    </Page>
  );
}
