import { Button, Group, Modal, type ModalProps, Stack } from '@mantine/core';
import { type ReactNode, useEffect } from 'react';
import { CopyField } from './copy.js';
import { Hint } from './page.js';
import { Failure } from './states.js';

/** Open for as long as it is rendered. Afterwards the focus goes back to whatever opened it. */
export function Dialog(props: Omit<ModalProps, 'opened'>) {
  useEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    return () => opener?.focus({ preventScroll: true });
  }, []);
  return <Modal opened {...props} />;
}

interface ConfirmProps {
  title: string;
  action: string;
  size?: 'lg';
  isDestructive?: boolean;
  isDisabled?: boolean;
  progress: { isPending: boolean; error: Error | null };
  onConfirm: () => void;
  onClose: () => void;
  children: ReactNode;
}

export function Confirm({
  title,
  action,
  size,
  isDestructive,
  isDisabled,
  progress,
  onConfirm,
  onClose,
  children,
}: ConfirmProps) {
  return (
    <Dialog title={title} size={size} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onConfirm();
        }}
      >
        <Stack fz="sm">
          {children}
          {progress.error && <Failure error={progress.error} />}
          <Group justify="flex-end" gap="xs">
            <Button variant="default" onClick={onClose}>
              Close
            </Button>
            <Button
              type="submit"
              color={isDestructive ? 'red' : undefined}
              disabled={isDisabled}
              loading={progress.isPending}
            >
              {action}
            </Button>
          </Group>
        </Stack>
      </form>
    </Dialog>
  );
}

interface ShownOnceProps {
  title: string;
  label: string;
  text: string;
  onClose: () => void;
  children: ReactNode;
}

export function ShownOnce({ title, label, text, onClose, children }: ShownOnceProps) {
  return (
    <Dialog title={title} size="lg" closeOnClickOutside={false} onClose={onClose}>
      <Stack>
        <Hint>{children} Copy it now: it will not be shown again.</Hint>
        <CopyField label={label} text={text} />
        <Button ml="auto" onClick={onClose}>
          Done
        </Button>
      </Stack>
    </Dialog>
  );
}
