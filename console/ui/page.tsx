import { Anchor, Card, Group, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { ChevronLeft } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import { Link } from '../session/link.js';

interface PageProps {
  title: string;
  badge?: ReactNode;
  about?: ReactNode;
  parent?: { to: string; label: string };
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, badge, about, parent, actions, children }: PageProps) {
  useDocumentTitle(`${title} · Malote`);
  return (
    <Stack>
      <Group justify="space-between" align="flex-end" mb={4}>
        <Stack gap={4} flex="1 1 320px" miw={0} align="flex-start">
          {parent && (
            <Anchor component={Link} to={parent.to} size="sm" c="dimmed">
              <Group gap={2} ml={-4}>
                <ChevronLeft size={16} /> {parent.label}
              </Group>
            </Anchor>
          )}
          <Group gap="sm">
            <Title>{title}</Title>
            {badge}
          </Group>
          <Text component="div" c="dimmed" size="sm">
            {about}
          </Text>
        </Stack>
        {actions && <Group gap="xs">{actions}</Group>}
      </Group>
      {children}
    </Stack>
  );
}

export function Panel({ title, aside, children }: { title: string; aside?: ReactNode; children: ReactNode }) {
  const id = useId();
  return (
    <Card component="section" aria-labelledby={id}>
      <Group justify="space-between" mb="md" gap="xs">
        <Title order={2} id={id}>
          {title}
        </Title>
        {aside}
      </Group>
      {children}
    </Card>
  );
}

export const Hint = ({ children }: { children: ReactNode }) => (
  <Text component="div" size="sm" c="dimmed">
    {children}
  </Text>
);
