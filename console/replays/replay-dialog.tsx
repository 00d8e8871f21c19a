import { type ButtonProps, NumberInput, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { History } from 'lucide-react';
import { useState } from 'react';
import type { Replay } from '#client/index.js';
import { EndpointFilter } from '../endpoints/endpoint-filter.js';
import { ScopedButton } from '../session/scoped-button.js';
import { useChange, useRead } from '../session/workspace.js';
import { Confirm } from '../ui/dialog.js';
import { countOf } from '../ui/format.js';
import { Hint } from '../ui/page.js';
import { announce, Loaded } from '../ui/states.js';
import { ReplayScope } from './replay-scope.js';

interface Props {
  filter: Replay['filter'];
  onStart?: () => void;
}

function ReplayDialog({ filter, onStart, onClose }: Props & { onClose: () => void }) {
  const [endpointId, setEndpointId] = useState<string>();
  const [rate, setRate] = useState<number | string>('');
  const dryRun = useRead(
    ['dry run', filter, endpointId],
    (client, options) => client.replays.create({ filter, endpointId, dryRun: true }, options),
    { gcTime: 0 },
  );
  const start = useChange(
    (client) => client.replays.create({ filter, endpointId, ratePerSecond: rate === '' ? undefined : Number(rate) }),
    {
      onSuccess() {
        announce('The replay has started.');
        onClose();
        onStart?.();
      },
    },
  );
  const matched = dryRun.data?.matched;
  return (
    <Confirm
      title="Replay"
      action={matched ? `Replay ${countOf(matched, 'event')}` : 'Replay'}
      isDisabled={!matched}
      progress={start}
      onConfirm={start.mutate}
      onClose={onClose}
    >
      <Loaded query={dryRun} lines={1}>
        {({ matched }) => (
          <Text role="status" fz="xl" fw={600} lh="36px">
            {countOf(matched, 'event matches', 'events match')}
          </Text>
        )}
      </Loaded>
      <ReplayScope filter={filter} />
      <Hint>
        Nothing has been sent yet. They go oldest first,{' '}
        {filter.status
          ? 'each to the endpoints where it has that status.'
          : 'even to endpoints that already have them.'}
      </Hint>
      <EndpointFilter onlyIds label="Send only to" value={endpointId} onChange={setEndpointId} />
      <NumberInput
        label="Events a second"
        placeholder="As fast as they are delivered"
        allowNegative={false}
        hideControls
        value={rate}
        onChange={setRate}
      />
    </Confirm>
  );
}

export function ReplayButton({ variant, ...props }: Props & Pick<ButtonProps, 'variant'>) {
  const [isOpen, dialog] = useDisclosure();
  return (
    <>
      <ScopedButton scope="resend" variant={variant} icon={History} onClick={dialog.open}>
        Replay…
      </ScopedButton>
      {isOpen && <ReplayDialog {...props} onClose={dialog.close} />}
    </>
  );
}
