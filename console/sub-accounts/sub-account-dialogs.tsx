import { Checkbox, NativeSelect, Stack, TextInput } from '@mantine/core';
import { useState } from 'react';
import type { Merchant } from '#client/index.js';
import type { Scope } from '#domain/account.js';
import { useChange, useMe } from '../session/workspace.js';
import { Confirm, ShownOnce } from '../ui/dialog.js';
import { announce } from '../ui/states.js';
import { Time } from '../ui/time.js';

const LIFETIMES = [
  { value: '900', label: '15 minutes' },
  { value: '3600', label: '1 hour' },
  { value: '28800', label: '8 hours' },
  { value: '86400', label: '24 hours' },
];

const GRANTS: [Scope, string][] = [
  ['read', 'See events, endpoints and charts'],
  ['payloads', 'See payloads and responses'],
  ['resend', 'Resend and replay'],
  ['manage', 'Manage endpoints and keys'],
];

export function LinkDialog({ merchant: { merchantId, name }, onClose }: { merchant: Merchant; onClose: () => void }) {
  const ownScopes = useMe()?.scopes;
  const [scopes, setScopes] = useState<Scope[]>(['read']);
  const [seconds, setSeconds] = useState('3600');
  const link = useChange((client) =>
    client.consoleLinks.create({ merchantId, scopes, expiresInSeconds: Number(seconds) }),
  );
  if (link.data) {
    return (
      <ShownOnce title={`A link for ${name}`} label="Link" text={link.data.url} onClose={onClose}>
        Anyone who has it is signed in as {name} until <Time at={link.data.expiresAt} /> UTC.
      </ShownOnce>
    );
  }
  return (
    <Confirm
      title={`A link for ${name}`}
      action="Make the link"
      progress={link}
      onConfirm={link.mutate}
      onClose={onClose}
    >
      It opens the console on this sub-account’s data, and on nothing else.
      <Checkbox.Group label="It lets them" value={scopes} onChange={setScopes}>
        <Stack gap="xs" mt="xs">
          {GRANTS.map(([scope, label]) => (
            <Checkbox
              key={scope}
              value={scope}
              label={label}
              disabled={scope === 'read' || !ownScopes?.includes(scope)}
            />
          ))}
        </Stack>
      </Checkbox.Group>
      <NativeSelect
        label="It works for"
        data={LIFETIMES}
        value={seconds}
        onChange={({ target }) => setSeconds(target.value)}
      />
    </Confirm>
  );
}

export function NewSubAccountDialog({ onClose }: { onClose: () => void }) {
  const [name, setName] = useState('');
  const [externalId, setExternalId] = useState('');
  const creation = useChange(
    (client) => client.merchants.create({ name, externalId: externalId.trim() || undefined }),
    {
      onSuccess({ apiKey, name }) {
        if (apiKey) return;
        announce(`${name} already has this external id.`);
        onClose();
      },
    },
  );
  if (creation.data?.apiKey) {
    return (
      <ShownOnce
        title={`The key of ${creation.data.name}`}
        label="API key"
        text={creation.data.apiKey}
        onClose={onClose}
      >
        It has the same scopes as yours, on this sub-account alone.
      </ShownOnce>
    );
  }
  return (
    <Confirm title="New sub-account" action="Create" progress={creation} onConfirm={creation.mutate} onClose={onClose}>
      <TextInput required data-autofocus label="Name" value={name} onChange={({ target }) => setName(target.value)} />
      <TextInput
        label="External id"
        description="Your own id for it"
        value={externalId}
        onChange={({ target }) => setExternalId(target.value)}
      />
    </Confirm>
  );
}
