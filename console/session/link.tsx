import type { ComponentProps } from 'react';
import { Link as RouterLink } from 'react-router';
import { useWorkspace } from './workspace.js';

/** A link that stays within the sub-account being acted as. */
export function Link({ to, ...props }: ComponentProps<'a'> & { to: string }) {
  return <RouterLink to={useWorkspace().pathTo(to)} {...props} />;
}
