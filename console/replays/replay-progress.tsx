import { Button, Group, Progress, Stack, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { Replay } from '#client/index.js';
import { useCan, useChange } from '../session/workspace.js';
import { Confirm } from '../ui/dialog.js';
import { countOf, formatCount } from '../ui/format.js';
import { announceFailure } from '../ui/states.js';
import { STATUS_LOOKS } from '../ui/status.js';

export const isUnfinished = ({ status }: Replay): boolean => status === 'running' || status === 'paused';

/** The bar is as long as the share of events gone through, and is divided as their dispatches have ended. */
export function ReplayProgress({ replay }: { replay: Replay }) {
  const { matched, processed, queued, delivered, deadLetter, suppressed } = replay;
  const waiting = Math.max(0, queued - delivered - deadLetter - suppressed);
  const parts = [
    { status: 'delivered', count: delivered, label: `${formatCount(delivered)} delivered` },
    { status: 'dead_letter', count: deadLetter, label: countOf(deadLetter, 'dead letter') },
    { status: 'suppressed', count: suppressed, label: `${formatCount(suppressed)} suppressed` },
    { status: 'pending', count: waiting, label: `${formatCount(waiting)} on the way` },
  ] as const;
  const shown = parts.filter(({ count }) => count > 0);
  return (
    <Stack gap={6}>
      <Progress.Root size="sm">
        {shown.map(({ status, count, label }) => (
          <Progress.Section
            key={status}
            aria-label={label}
            color={STATUS_LOOKS[status].color}
            value={(100 * processed * count) / (matched * queued) || 0}
          />
        ))}
      </Progress.Root>
      <Text size="xs" c="dimmed">
        {[`${formatCount(processed)} of ${countOf(matched, 'event')}`, ...shown.map(({ label }) => label)].join(' · ')}
      </Text>
    </Stack>
  );
}

export function ReplayControls({ replay }: { replay: Replay }) {
  const id = replay.id!;
  const isPaused = replay.status === 'paused';
  const [isCanceling, canceling] = useDisclosure();
  const toggle = useChange((client) => (isPaused ? client.replays.resume(id) : client.replays.pause(id)), {
    onError: announceFailure,
  });
  const cancel = useChange((client) => client.replays.cancel(id), { onSuccess: canceling.close });
  if (!useCan('resend') || !isUnfinished(replay)) return null;
  return (
    <Group gap={6} display="inline-flex" wrap="nowrap">
      <Button size="xs" variant="default" loading={toggle.isPending} onClick={() => toggle.mutate()}>
        {isPaused ? 'Resume' : 'Pause'}
      </Button>
      <Button size="xs" variant="default" onClick={canceling.open}>
        Cancel
      </Button>
      {isCanceling && (
        <Confirm
          title="Cancel this replay?"
          action="Cancel the replay"
          isDestructive
          progress={cancel}
          onConfirm={cancel.mutate}
          onClose={canceling.close}
        >
          It cannot be resumed. Dispatches that it has already made go on.
        </Confirm>
      )}
    </Group>
  );
}
