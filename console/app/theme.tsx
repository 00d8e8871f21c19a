import {
  Badge,
  Card,
  convertCssVariables,
  DEFAULT_THEME,
  defaultCssVariablesResolver,
  Drawer,
  MantineProvider,
  Menu,
  mergeMantineTheme,
  Modal,
  Table,
} from '@mantine/core';
import type { ReactNode } from 'react';

// The content security policy forbids <style> elements. Mantine writes them to lock scrolling, to pause transitions,
// and for responsive props, Flex, Grid and AppShell, so the console lays itself out in console.css instead.
const overlay = { lockScroll: false, closeButtonProps: { 'aria-label': 'Close' } };

const theme = mergeMantineTheme(DEFAULT_THEME, {
  primaryColor: 'indigo',
  primaryShade: { light: 7, dark: 7 },
  defaultRadius: 'md',
  cursorType: 'pointer',
  respectReducedMotion: true,
  fontFamily: `'Inter Variable', ${DEFAULT_THEME.fontFamily}`,
  fontFamilyMonospace: `'JetBrains Mono Variable', ${DEFAULT_THEME.fontFamilyMonospace}`,
  fontSizes: { md: '0.9375rem' },
  colors: {
    dark: [
      '#d9dce3',
      '#b9bdc9',
      '#979cab',
      '#6b7080',
      '#363a46',
      '#2a2d38',
      '#20232c',
      '#181a21',
      '#111318',
      '#0b0c10',
    ],
  },
  headings: {
    fontFamily: 'inherit',
    fontWeight: '600',
    sizes: { h1: { fontSize: '1.5rem' }, h2: { fontSize: '1rem' }, h3: { fontSize: '0.875rem' } },
  },
  components: {
    Badge: Badge.extend({ defaultProps: { variant: 'light', radius: 'sm', tt: 'none', fw: 600, fz: 'xs', px: 8 } }),
    Card: Card.extend({ defaultProps: { withBorder: true, padding: 'lg' } }),
    Drawer: Drawer.extend({ defaultProps: overlay }),
    Menu: Menu.extend({ defaultProps: { position: 'bottom-end', shadow: 'md' } }),
    Modal: Modal.extend({ defaultProps: { ...overlay, padding: 'lg' } }),
    Table: Table.extend({ defaultProps: { horizontalSpacing: 'md', verticalSpacing: 10 } }),
  },
});

const variables = new CSSStyleSheet();
variables.replaceSync(convertCssVariables(defaultCssVariablesResolver(theme), ':root'));
document.adoptedStyleSheets = [variables];

export function Theme({ children }: { children: ReactNode }) {
  return (
    <MantineProvider theme={theme} defaultColorScheme="auto" withCssVariables={false} withGlobalClasses={false}>
      {children}
    </MantineProvider>
  );
}
