import { Alert, Anchor, Burger, Button, Drawer, Group } from '@mantine/core';
import { useDidUpdate, useDisclosure } from '@mantine/hooks';
import { useRef } from 'react';
import { Link as RouterLink, useLocation } from 'react-router';
import { useMe, useWorkspace } from '../session/workspace.js';
import { Boundary } from '../ui/boundary.js';
import { Brand } from './brand.js';
import { Navigation } from './navigation.js';
import { Pages } from './pages.js';

function ActingAs() {
  const { account } = useWorkspace();
  const name = useMe()?.merchant.name;
  if (!account) return null;
  return (
    <Alert role="status" mb="lg" py={10}>
      <Group justify="space-between" gap="xs">
        <span>
          Acting as <b>{name ?? account}</b>
        </span>
        <Anchor component={RouterLink} to="/sub-accounts" inherit fw={500}>
          Back to the platform
        </Anchor>
      </Group>
    </Alert>
  );
}

export function Shell() {
  const [isMenuOpen, menu] = useDisclosure();
  const { pathname } = useLocation();
  const content = useRef<HTMLElement>(null);
  const focusContent = () => content.current?.focus({ preventScroll: true });

  // As after a page load, the keyboard and the screen reader start from the top of the new page.
  useDidUpdate(() => {
    scrollTo(0, 0);
    focusContent();
  }, [pathname]);

  return (
    <div className="shell">
      <Button className="skip-link" onClick={focusContent}>
        Skip to the content
      </Button>
      <header className="topbar">
        <Burger size="sm" opened={isMenuOpen} onClick={menu.open} aria-label="Menu" />
        <Brand />
      </header>
      <Drawer opened={isMenuOpen} onClose={menu.close} size={280} title={<Brand />}>
        <Navigation onNavigate={menu.close} />
      </Drawer>
      <aside className="sidebar">
        <Brand />
        <Navigation />
      </aside>
      <main className="content" ref={content} tabIndex={-1}>
        <ActingAs />
        <Boundary key={pathname}>
          <Pages />
        </Boundary>
      </main>
    </div>
  );
}
