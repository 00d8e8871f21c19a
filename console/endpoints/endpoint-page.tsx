import { Anchor, Group, Stack } from '@mantine/core';
import { useParams } from 'react-router';
import type { Endpoint } from '#client/index.js';
import { useAnalytics } from '../overview/analytics.js';
import { RANGES } from '../overview/periods.js';
import { Totals } from '../overview/totals.js';
import { Link } from '../session/link.js';
import { useRead } from '../session/workspace.js';
import { Id } from '../ui/copy.js';
import { Facts } from '../ui/facts.js';
import { countOf } from '../ui/format.js';
import { Hint, Page, Panel } from '../ui/page.js';
import { Loaded } from '../ui/states.js';
import { Status } from '../ui/status.js';
import { Time } from '../ui/time.js';
import { nameOf } from './all-endpoints.js';
import { EndpointActions } from './endpoint-actions.js';
import { HealthNotice, standingOf } from './health.js';
import { SettingsFacts } from './settings-facts.js';
import { Versions } from './versions.js';

const LINKS = { Charts: '/', Events: '/events', 'Dead letters': '/dead-letters' };

const State = ({ endpoint }: { endpoint: Endpoint }) => (
  <Panel title="State">
    <Facts
      of={{
        Backlog: countOf(endpoint.backlog, 'dispatch', 'dispatches'),
        'Old secret signs until': endpoint.previousSecretExpiresAt && <Time at={endpoint.previousSecretExpiresAt} />,
        'Created (UTC)': <Time at={endpoint.createdAt} />,
      }}
    />
  </Panel>
);

export function EndpointPage() {
  const { id = '' } = useParams();
  const query = useRead(['endpoint', id], (client, options) => client.endpoints.get(id, options), {
    refetchInterval: ({ state }) => state.data && 3000,
  });
  const lastDay = useAnalytics(RANGES[0], { endpoint: id });
  const endpoint = query.data;
  return (
    <Page
      title={endpoint ? nameOf(endpoint) : 'Endpoint'}
      badge={endpoint && <Status of={standingOf(endpoint)} size="lg" />}
      about={<Id id={id} />}
      parent={{ to: '/endpoints', label: 'Endpoints' }}
      actions={endpoint && <EndpointActions endpoint={endpoint} />}
    >
      <Loaded query={query}>
        {(endpoint) => (
          <>
            <HealthNotice endpoint={endpoint} />
            <Group justify="space-between" mb={-6}>
              <Hint>The last 24 hours</Hint>
              <Group>
                {Object.entries(LINKS).map(([label, page]) => (
                  <Anchor key={label} component={Link} to={`${page}?endpoint=${endpoint.id}`} size="sm">
                    {label}
                  </Anchor>
                ))}
              </Group>
            </Group>
            <Loaded query={lastDay} lines={2}>
              {({ totals }) => <Totals totals={totals} />}
            </Loaded>
            <div className="with-aside">
              <Panel title="Settings">
                <SettingsFacts settings={endpoint} />
              </Panel>
              <Stack>
                <State endpoint={endpoint} />
                <Versions id={id} />
              </Stack>
            </div>
          </>
        )}
      </Loaded>
    </Page>
  );
}
