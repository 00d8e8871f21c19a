import { Badge } from '@mantine/core';
import { Ban, Check, CirclePause, Clock, type LucideIcon, Play, RotateCw, TriangleAlert, X } from 'lucide-react';
import { sentenceCase } from './format.js';

/** The statuses of events, dispatches, replays and endpoints. Each has an icon, so that colour is never the only sign. */
export const STATUS_LOOKS = {
  pending: { color: 'blue', Icon: Clock },
  retry_wait: { color: 'orange', Icon: RotateCw },
  delivered: { color: 'teal', Icon: Check },
  failed: { color: 'red', Icon: X },
  dead_letter: { color: 'red', Icon: X },
  suppressed: { color: 'gray', Icon: Ban },
  running: { color: 'blue', Icon: Play },
  paused: { color: 'yellow', Icon: CirclePause },
  canceled: { color: 'gray', Icon: Ban },
  completed: { color: 'teal', Icon: Check },
  healthy: { color: 'teal', Icon: Check },
  throttled: { color: 'orange', Icon: Clock },
  failing: { color: 'red', Icon: TriangleAlert },
  disabled: { color: 'gray', Icon: Ban },
} satisfies Record<string, { color: string; Icon: LucideIcon }>;

export type StatusName = keyof typeof STATUS_LOOKS;

export function Status({ of, size }: { of: StatusName; size?: 'lg' }) {
  const { color, Icon } = STATUS_LOOKS[of];
  return (
    <Badge color={color} size={size} leftSection={<Icon size={12} strokeWidth={2.5} />}>
      {sentenceCase(of)}
    </Badge>
  );
}
