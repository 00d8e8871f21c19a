import { Badge, Divider, NavLink, Stack, Text, useComputedColorScheme, useMantineColorScheme } from '@mantine/core';
import { Building2, ChartColumn, History, LogOut, MailX, Moon, Search, Sun, Webhook } from 'lucide-react';
import { NavLink as RouterNavLink, useNavigate } from 'react-router';
import { setSession } from '../session/session.js';
import { useMe, useWorkspace } from '../session/workspace.js';
import { Time } from '../ui/time.js';

const PLACES = [
  { to: '/', label: 'Overview', Icon: ChartColumn },
  { to: '/events', label: 'Events', Icon: Search },
  { to: '/dead-letters', label: 'Dead letters', Icon: MailX },
  { to: '/replays', label: 'Replays', Icon: History },
  { to: '/endpoints', label: 'Endpoints', Icon: Webhook },
];
const SUB_ACCOUNTS = { to: '/sub-accounts', label: 'Sub-accounts', Icon: Building2 };

function SchemeSwitch() {
  const { setColorScheme } = useMantineColorScheme({ keepTransitions: true });
  const isDark = useComputedColorScheme() === 'dark';
  return (
    <NavLink
      component="button"
      label={isDark ? 'Light theme' : 'Dark theme'}
      leftSection={isDark ? <Sun size={17} /> : <Moon size={17} />}
      onClick={() => setColorScheme(isDark ? 'light' : 'dark')}
    />
  );
}

export function Navigation({ onNavigate }: { onNavigate?: () => void }) {
  const { pathTo } = useWorkspace();
  const me = useMe();
  const navigate = useNavigate();

  function signOut() {
    setSession({});
    void navigate('/');
  }

  return (
    <Stack gap={2} flex={1} justify="space-between">
      <Stack component="nav" gap={2}>
        {(me && !me.merchant.isSubAccount ? [...PLACES, SUB_ACCOUNTS] : PLACES).map(({ to, label, Icon }) => (
          <NavLink
            key={to}
            component={RouterNavLink}
            to={pathTo(to)}
            end={to === '/'}
            label={label}
            leftSection={<Icon size={17} />}
            onClick={onNavigate}
          />
        ))}
      </Stack>
      <Stack gap={2}>
        <Divider my="xs" color="var(--line)" />
        {me && (
          <Stack gap={2} px="sm" pb="xs">
            <Text size="sm" fw={600} truncate>
              {me.merchant.name}
            </Text>
            <Text size="xs" c="dimmed">
              Scopes: {me.scopes.join(', ')}
            </Text>
            {me.expiresAt && (
              <Text size="xs" c="dimmed">
                Until <Time at={me.expiresAt} /> UTC
              </Text>
            )}
            {me.sandbox && <Badge color="yellow">Sandbox</Badge>}
          </Stack>
        )}
        <SchemeSwitch />
        <NavLink component="button" label="Sign out" leftSection={<LogOut size={17} />} onClick={signOut} />
      </Stack>
    </Stack>
  );
}
