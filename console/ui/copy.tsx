import { ActionIcon, CopyButton, Group, TextInput } from '@mantine/core';
import { Check, Copy as CopyIcon } from 'lucide-react';

export function Copy({ text, what }: { text: string; what: string }) {
  return (
    <CopyButton value={text}>
      {({ copied, copy }) => (
        <ActionIcon
          size="sm"
          variant="subtle"
          color={copied ? 'teal' : 'gray'}
          aria-label={`Copy ${what}`}
          onClick={copy}
        >
          {copied ? <Check size={14} /> : <CopyIcon size={14} />}
        </ActionIcon>
      )}
    </CopyButton>
  );
}

export function Id({ id, what = 'id' }: { id: string; what?: string }) {
  return (
    <Group component="span" display="inline-flex" gap={4} wrap="nowrap">
      <span className="mono">{id}</span>
      <Copy text={id} what={what} />
    </Group>
  );
}

/** For a secret, a key or a link that is shown once. */
export function CopyField({ label, text }: { label: string; text: string }) {
  return (
    <TextInput
      readOnly
      label={label}
      value={text}
      classNames={{ input: 'mono' }}
      rightSection={<Copy text={text} what="to the clipboard" />}
      onFocus={({ target }) => target.select()}
    />
  );
}
