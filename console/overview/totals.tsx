import { Card, Text } from '@mantine/core';
import type { Analytics } from '#client/index.js';
import { formatCount, formatDuration, formatShare } from '../ui/format.js';

const Figure = ({ name, value, note }: { name: string; value: string; note: string }) => (
  <Card role="group" aria-label={name} padding="md">
    <Text size="sm" c="dimmed">
      {name}
    </Text>
    <Text fz={26} fw={600} lts={-0.5} lh={1.4}>
      {value}
    </Text>
    <Text size="xs" c="dimmed">
      {note}
    </Text>
  </Card>
);

export function Totals({ totals: { total, byStatus, successRate, responseTime } }: Pick<Analytics, 'totals'>) {
  const waiting = byStatus.pending + byStatus.retry_wait;
  return (
    <div className="columns narrow">
      <Figure name="Dispatches" value={formatCount(total)} note={`${formatCount(waiting)} on their way`} />
      <Figure
        name="Success rate"
        value={formatShare(successRate)}
        note={`${formatCount(byStatus.delivered)} delivered`}
      />
      <Figure
        name="Dead letters"
        value={formatCount(byStatus.dead_letter)}
        note={`and ${formatCount(byStatus.suppressed)} suppressed`}
      />
      <Figure
        name="Response time"
        value={formatDuration(responseTime.p50)}
        note={`median; ${formatDuration(responseTime.p99)} at p99`}
      />
    </div>
  );
}
