import { Button, type ButtonProps, Tooltip } from '@mantine/core';
import type { LucideIcon } from 'lucide-react';
import type { Scope } from '#domain/account.js';
import { useCan } from './workspace.js';

interface Props extends ButtonProps {
  scope: Scope;
  icon?: LucideIcon;
  onClick: () => void;
}

/** Without its scope the button does nothing, but still takes focus so that it can say why. */
export function ScopedButton({ scope, icon: Icon, onClick, ...props }: Props) {
  const can = useCan(scope);
  return (
    <Tooltip
      label={`Needs the ${scope} scope`}
      disabled={can !== false}
      events={{ hover: true, focus: true, touch: true }}
    >
      <Button
        {...props}
        leftSection={Icon && <Icon size={15} />}
        mod={{ disabled: can === false }}
        aria-disabled={!can}
        onClick={can ? onClick : undefined}
      />
    </Tooltip>
  );
}
