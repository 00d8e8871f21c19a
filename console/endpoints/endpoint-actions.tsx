import { ActionIcon, Menu } from '@mantine/core';
import { Ban, Ellipsis, FlaskConical, KeyRound, Pause, Pencil, Play, Power, RotateCw, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { useNavigate } from 'react-router';
import type { Endpoint, EndpointChanges } from '#client/index.js';
import { ScopedButton } from '../session/scoped-button.js';
import { useCan, useChange, useWorkspace } from '../session/workspace.js';
import { announce, announceFailure } from '../ui/states.js';
import { DeleteDialog, RotateDialog, TestDialog } from './endpoint-dialogs.js';
import { kindOf } from './kinds.js';

export function EndpointActions({ endpoint }: { endpoint: Endpoint }) {
  const { id, kind, paused, enabled } = endpoint;
  const navigate = useNavigate();
  const { pathTo } = useWorkspace();
  const canManage = useCan('manage');
  const [dialog, setDialog] = useState<'rotate' | 'delete'>();
  const close = () => setDialog(undefined);

  const onError = announceFailure;
  const update = useChange((client, changes: EndpointChanges) => client.endpoints.update(id, changes), { onError });
  const test = useChange((client) => client.endpoints.test(id), { onError });
  const retry = useChange((client) => client.endpoints.retryNow(id), {
    onSuccess: () => announce('Its waiting retries are due now.'),
    onError,
  });

  return (
    <>
      <ScopedButton
        scope="manage"
        variant="default"
        icon={FlaskConical}
        loading={test.isPending}
        onClick={() => test.mutate()}
      >
        Test
      </ScopedButton>
      <ScopedButton
        scope="manage"
        variant="default"
        icon={paused ? Play : Pause}
        loading={update.isPending}
        onClick={() => update.mutate({ paused: !paused })}
      >
        {paused ? 'Resume' : 'Pause'}
      </ScopedButton>
      <ScopedButton scope="manage" icon={Pencil} onClick={() => void navigate(pathTo(`/endpoints/${id}/edit`))}>
        Edit
      </ScopedButton>
      {canManage && (
        <Menu>
          <Menu.Target>
            <ActionIcon size="input-sm" variant="default" aria-label="More actions">
              <Ellipsis size={16} />
            </ActionIcon>
          </Menu.Target>
          <Menu.Dropdown>
            <Menu.Item leftSection={<RotateCw size={15} />} onClick={() => retry.mutate()}>
              Retry now
            </Menu.Item>
            {kindOf(kind).isSigned && (
              <Menu.Item leftSection={<KeyRound size={15} />} onClick={() => setDialog('rotate')}>
                Rotate the secret
              </Menu.Item>
            )}
            <Menu.Item
              leftSection={enabled ? <Ban size={15} /> : <Power size={15} />}
              onClick={() => update.mutate({ enabled: !enabled })}
            >
              {enabled ? 'Disable' : 'Enable'}
            </Menu.Item>
            <Menu.Divider />
            <Menu.Item color="red" leftSection={<Trash2 size={15} />} onClick={() => setDialog('delete')}>
              Delete
            </Menu.Item>
          </Menu.Dropdown>
        </Menu>
      )}
      {test.data && <TestDialog eventId={test.data.eventId} onClose={test.reset} />}
      {dialog === 'rotate' && <RotateDialog endpoint={endpoint} onClose={close} />}
      {dialog === 'delete' && <DeleteDialog endpoint={endpoint} onClose={close} />}
    </>
  );
}
