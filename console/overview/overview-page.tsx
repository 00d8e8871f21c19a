import { Card, Group, SegmentedControl } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { ChartColumn } from 'lucide-react';
import { EndpointFilter } from '../endpoints/endpoint-filter.js';
import { SubAccountsSwitch } from '../sub-accounts/sub-accounts-switch.js';
import { Page } from '../ui/page.js';
import { Empty, Loaded } from '../ui/states.js';
import { useUrlState } from '../ui/url-state.js';
import { useAnalytics } from './analytics.js';
import { RANGES } from './periods.js';
import { Totals } from './totals.js';
import { Reasons, TroubledEndpoints } from './troubles.js';

// The chart library is nearly as large as all the rest, so the figures do not wait for it. It is loaded as a query
// because Suspense would keep its fallback up for at least 300 ms.
const useChartsModule = () =>
  useQuery({
    queryKey: ['charts module'],
    queryFn: () => import('./charts.js'),
    staleTime: 'static',
    structuralSharing: false,
  });

export function OverviewPage() {
  const [{ range: chosen, endpoint, subaccounts }, change] = useUrlState(['range', 'endpoint', 'subaccounts']);
  const range = RANGES.find(({ value }) => value === chosen) ?? RANGES[0];
  const query = useAnalytics(range, { endpoint, subaccounts: subaccounts === 'true' });
  const chartsModule = useChartsModule();
  return (
    <Page
      title="Overview"
      about="Dispatches by when they were made, in UTC."
      actions={
        <Group gap="sm">
          <SubAccountsSwitch value={subaccounts} onChange={(subaccounts) => change({ subaccounts })} />
          <EndpointFilter
            aria-label="Endpoint"
            w={180}
            flex="1 0 auto"
            value={endpoint}
            onChange={(endpoint) => change({ endpoint })}
          />
          <SegmentedControl
            aria-label="Range"
            flex="1 0 auto"
            data={[...RANGES]}
            value={range.value}
            onChange={(range) => change({ range })}
          />
        </Group>
      }
    >
      <Loaded query={query}>
        {(analytics) => (
          <>
            <Totals totals={analytics.totals} />
            {analytics.totals.total > 0 ? (
              <Loaded query={chartsModule} lines={7}>
                {({ Charts }) => <Charts analytics={analytics} range={range} />}
              </Loaded>
            ) : (
              <Card>
                <Empty icon={ChartColumn} title={`No dispatches in the last ${range.label}`}>
                  Add an endpoint and publish an event, or choose a longer range.
                </Empty>
              </Card>
            )}
            <div className="columns wide">
              <TroubledEndpoints />
              <Reasons totals={analytics.totals} />
            </div>
          </>
        )}
      </Loaded>
    </Page>
  );
}
