import { Badge, Group } from '@mantine/core';
import type { Replay } from '#client/index.js';
import { nameOf, useAllEndpoints } from '../endpoints/all-endpoints.js';
import { sentenceCase } from '../ui/format.js';

const LABELS: Record<string, string> = {
  eventid: 'Event',
  resourceid: 'Resource id',
  idempotencykey: 'Idempotency key',
  endpointId: 'Only to',
  subaccounts: 'Sub-accounts',
  daterange: 'On',
  daterangegt: 'After',
  daterangegte: 'From',
  daterangelt: 'Before',
  daterangelte: 'Until',
};

/** Which events a replay takes, and where it sends them. */
export function ReplayScope({ filter, endpointId }: Pick<Replay, 'filter'> & { endpointId?: string | null }) {
  const endpoints = useAllEndpoints().data;
  const conditions = Object.entries({ ...filter, endpointId }).flatMap(([name, value]) => {
    const endpoint = endpoints?.find(({ id }) => id === value);
    return value
      ? `${LABELS[name] ?? sentenceCase(name)}: ${endpoint ? nameOf(endpoint) : [value].flat().join(', ')}`
      : [];
  });
  return (
    <Group gap={6}>
      {(conditions.length > 0 ? conditions : ['Every event']).map((condition) => (
        <Badge key={condition} variant="default" fw={500} miw={0} maw="100%" title={condition}>
          {condition}
        </Badge>
      ))}
    </Group>
  );
}
