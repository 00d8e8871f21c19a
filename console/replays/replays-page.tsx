import { Card } from '@mantine/core';
import { History } from 'lucide-react';
import { useState } from 'react';
import type { Page as PageOf, Replay } from '#client/index.js';
import { useRead } from '../session/workspace.js';
import { Page } from '../ui/page.js';
import { PagedRows } from '../ui/paged-rows.js';
import { type Column, Rows } from '../ui/rows.js';
import { Empty } from '../ui/states.js';
import { Status } from '../ui/status.js';
import { Time } from '../ui/time.js';
import { isUnfinished, ReplayControls, ReplayProgress } from './replay-progress.js';
import { ReplayScope } from './replay-scope.js';

const RECENT = 3;
const RECENT_MS = 10 * 60_000;

const COLUMNS: Column<Replay>[] = [
  { heading: 'Progress', width: '32%', cell: (replay) => <ReplayProgress replay={replay} /> },
  { heading: 'Status', width: 135, cell: ({ status }) => <Status of={status} /> },
  { heading: 'Events', cell: (replay) => <ReplayScope {...replay} /> },
  { heading: 'Started (UTC)', width: 150, cell: ({ createdAt }) => <Time at={createdAt} /> },
  { width: 185, align: 'right', cell: (replay) => <ReplayControls replay={replay} /> },
];

const TABLE = { label: 'Replays', columns: COLUMNS, keyOf: ({ id }: Replay) => id! };

const whileRunning = ({ state }: { state: { data?: PageOf<Replay> } }) =>
  state.data?.data.some(isUnfinished) ? 1000 : 10_000;

/** The latest few, while they run and for a while after. */
export function RecentReplays() {
  const [sinceMs] = useState(() => Date.now() - RECENT_MS);
  const { data } = useRead(['recent replays'], (client, options) => client.replays.list({ limit: RECENT }, options), {
    refetchInterval: whileRunning,
  });
  const recent = data?.data.filter(({ finishedAt }) => !finishedAt || Date.parse(finishedAt) > sinceMs);
  if (!recent?.length) return null;
  return (
    <Card padding={0}>
      <Rows {...TABLE} columns={COLUMNS.with(0, { ...COLUMNS[0]!, heading: 'Recent replays' })} rows={recent} />
    </Card>
  );
}

export const ReplaysPage = () => (
  <Page title="Replays" about="Jobs that send a range of history again.">
    <PagedRows
      {...TABLE}
      read={(client, position, options) => client.replays.list(position, options)}
      refetchInterval={whileRunning}
      empty={
        <Empty icon={History} title="No replays yet">
          Start one from the dead letters, or from any search of events.
        </Empty>
      }
    />
  </Page>
);
