import { Anchor, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Analytics } from '#client/index.js';
import { REASONS } from '../dispatches/explain.js';
import { nameOf, useAllEndpoints } from '../endpoints/all-endpoints.js';
import { standingOf } from '../endpoints/health.js';
import { Link } from '../session/link.js';
import { formatCount, sentenceCase } from '../ui/format.js';
import { Hint, Panel } from '../ui/page.js';
import { TwoLines } from '../ui/rows.js';
import { Loaded } from '../ui/states.js';
import { Status } from '../ui/status.js';

const SHOWN = 5;

const Line = ({ children, end }: { children: ReactNode; end: ReactNode }) => (
  <Group justify="space-between" wrap="nowrap" pos="relative">
    <Stack gap={0} miw={0}>
      {children}
    </Stack>
    {end}
  </Group>
);

export function Reasons({ totals }: Pick<Analytics, 'totals'>) {
  // What Google already has is no loss.
  const reasons = Object.entries(totals.byReason).filter(([reason]) => reason !== 'preserved_natively');
  return (
    <Panel title="Why dispatches did not arrive">
      <Stack gap="sm">
        {reasons.length === 0 && <Hint>No dead letters, and nothing suppressed.</Hint>}
        {reasons
          .sort(([, a], [, b]) => b - a)
          .map(([reason, count]) => (
            <Line
              key={reason}
              end={
                <Text size="sm" fw={600} flex="none">
                  {formatCount(count)}
                </Text>
              }
            >
              <TwoLines first={sentenceCase(reason)} second={REASONS[reason as keyof typeof REASONS]} />
            </Line>
          ))}
      </Stack>
    </Panel>
  );
}

export function TroubledEndpoints() {
  return (
    <Panel
      title="Endpoints that need attention"
      aside={
        <Anchor component={Link} to="/endpoints" size="sm">
          All endpoints
        </Anchor>
      }
    >
      <Loaded query={useAllEndpoints()} lines={2}>
        {(endpoints) => {
          const troubled = endpoints
            .filter((endpoint) => standingOf(endpoint) !== 'healthy')
            .sort((a, b) => b.backlog - a.backlog);
          return (
            <Stack gap="sm">
              {troubled.length === 0 && (
                <Hint>{endpoints.length > 0 ? 'Every endpoint is healthy.' : 'There are no endpoints yet.'}</Hint>
              )}
              {troubled.slice(0, SHOWN).map((endpoint) => (
                <Line key={endpoint.id} end={<Status of={standingOf(endpoint)} />}>
                  <TwoLines
                    first={nameOf(endpoint)}
                    second={`${formatCount(endpoint.backlog)} waiting`}
                    to={`/endpoints/${endpoint.id}`}
                  />
                </Line>
              ))}
              {troubled.length > SHOWN && <Hint>And {formatCount(troubled.length - SHOWN)} more.</Hint>}
            </Stack>
          );
        }}
      </Loaded>
    </Panel>
  );
}
