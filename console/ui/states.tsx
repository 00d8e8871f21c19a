import { Alert, Button, Skeleton, Stack, Text, ThemeIcon } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import type { UseQueryResult } from '@tanstack/react-query';
import { CircleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { ApiError } from '#client/index.js';

export const Loading = ({ lines = 6 }: { lines?: number }) => (
  <Stack role="status" aria-label="Loading" aria-busy gap="sm">
    {Array.from({ length: lines }, (_, line) => (
      <Skeleton key={line} height={36} opacity={1 - line / lines} />
    ))}
  </Stack>
);

export function Empty({ icon: Icon, title, children }: { icon: LucideIcon; title: string; children?: ReactNode }) {
  return (
    <Stack align="center" gap={6} py={48} px="md" ta="center">
      <ThemeIcon size={44} radius="xl" variant="light" color="gray" mb={6}>
        <Icon size={20} />
      </ThemeIcon>
      <Text fw={600}>{title}</Text>
      <Text component="div" size="sm" c="dimmed" maw={440}>
        {children}
      </Text>
    </Stack>
  );
}

const TITLES: Record<string, string> = {
  invalidParameters: 'That was not accepted',
  forbidden: 'Your key does not allow this',
  actingAccountInvalid: 'That is not one of your sub-accounts',
  notFound: 'Not found',
  rateLimited: 'Too many requests',
  unavailable: 'Malote is unavailable for now',
};

const titleOf = (error: Error): string => (error instanceof ApiError && TITLES[error.code]) || 'Something went wrong';

export function Failure({ error, onRetry }: { error: Error; onRetry?: () => void }) {
  const refusal = error instanceof ApiError ? error : undefined;
  const mayPass = !refusal || refusal.statusCode >= 429;
  return (
    <Alert color="red" icon={<CircleAlert size={18} />} title={titleOf(error)}>
      <Stack gap="xs" align="flex-start">
        {error.message}
        {mayPass && refusal?.requestId && <span className="mono">Request {refusal.requestId}</span>}
        {mayPass && onRetry && (
          <Button size="xs" variant="default" onClick={onRetry}>
            Try again
          </Button>
        )}
      </Stack>
    </Alert>
  );
}

export const announce = (message: string): void =>
  void notifications.show({ color: 'teal', message, withBorder: true });

export const announceFailure = (error: Error): void =>
  void notifications.show({
    color: 'red',
    title: titleOf(error),
    message: error.message,
    withBorder: true,
    autoClose: 10_000,
  });

interface LoadedProps<Data> {
  query: UseQueryResult<Data>;
  lines?: number;
  children: (data: Data) => ReactNode;
}

/** When a refresh fails, what was read before stays on screen, under the failure. */
export function Loaded<Data>({ query: { data, error, refetch }, lines, children }: LoadedProps<Data>) {
  return (
    <>
      {error && <Failure error={error} onRetry={() => void refetch()} />}
      {data === undefined ? !error && <Loading lines={lines} /> : children(data)}
    </>
  );
}
