import { Stack, TextInput } from '@mantine/core';
import { useState } from 'react';
import { useNavigate } from 'react-router';
import type { Endpoint } from '#client/index.js';
import { DispatchTimeline } from '../dispatches/dispatch-timeline.js';
import { useLiveEvent } from '../events/live-event.js';
import { isRefusal } from '../session/client.js';
import { useChange, useWorkspace } from '../session/workspace.js';
import { Confirm, Dialog, ShownOnce } from '../ui/dialog.js';
import { countOf } from '../ui/format.js';
import { announce, Loaded, Loading } from '../ui/states.js';
import { nameOf } from './all-endpoints.js';

interface Props {
  endpoint: Endpoint;
  onClose: () => void;
}

export const SecretDialog = ({ secret, onClose }: { secret: string; onClose: () => void }) => (
  <ShownOnce title="The signing secret" label="Secret" text={secret} onClose={onClose}>
    Your receiver verifies each request with this secret.
  </ShownOnce>
);

export function RotateDialog({ endpoint, onClose }: Props) {
  const [own, setOwn] = useState('');
  const rotation = useChange((client) =>
    client.endpoints.rotateSecret(endpoint.id, { secret: own.trim() || undefined }),
  );
  if (rotation.data?.secret) return <SecretDialog secret={rotation.data.secret} onClose={onClose} />;
  return (
    <Confirm
      title="Rotate the signing secret?"
      action="Rotate"
      progress={rotation}
      onConfirm={rotation.mutate}
      onClose={onClose}
    >
      {endpoint.kind === 'selectwin'
        ? 'Selectwin receivers read one signature only, so the old secret stops working at once.'
        : 'The old secret goes on signing beside the new one for 24 hours, which gives you time to update the receiver.'}
      <TextInput
        label="New secret"
        placeholder="Leave it blank to have one made"
        autoComplete="off"
        value={own}
        onChange={({ target }) => setOwn(target.value)}
      />
    </Confirm>
  );
}

export function DeleteDialog({ endpoint, onClose }: Props) {
  const navigate = useNavigate();
  const { pathTo } = useWorkspace();
  const deletion = useChange((client) => client.endpoints.delete(endpoint.id), {
    onSuccess() {
      announce('The endpoint was deleted.');
      void navigate(pathTo('/endpoints'), { replace: true });
    },
  });
  return (
    <Confirm
      title={`Delete ${nameOf(endpoint)}?`}
      action="Delete"
      isDestructive
      progress={deletion}
      onConfirm={deletion.mutate}
      onClose={onClose}
    >
      This cannot be undone. Its history stays.
      {endpoint.backlog > 0 &&
        ` Its backlog of ${countOf(endpoint.backlog, 'dispatch', 'dispatches')} will never be sent.`}
    </Confirm>
  );
}

export function TestDialog({ eventId, onClose }: { eventId: string; onClose: () => void }) {
  // The event can be read a moment after it is accepted.
  const query = useLiveEvent(eventId, 0, {
    retry: (tries, error) => isRefusal(error, 'notFound') && tries < 60,
    retryDelay: 500,
  });
  return (
    <Dialog title="Test event" size="lg" onClose={onClose}>
      <Stack>
        <Loaded query={query} lines={2}>
          {({ dispatches }) =>
            dispatches.length > 0 ? <DispatchTimeline dispatches={dispatches} /> : <Loading lines={2} />
          }
        </Loaded>
      </Stack>
    </Dialog>
  );
}
