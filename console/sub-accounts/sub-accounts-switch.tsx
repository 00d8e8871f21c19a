import { Checkbox } from '@mantine/core';
import { useMe, useWorkspace } from '../session/workspace.js';

export function SubAccountsSwitch({ value, onChange }: { value?: string; onChange: (value?: string) => void }) {
  if (useMe()?.merchant.isSubAccount !== false) return null;
  return (
    <Checkbox
      label="Include sub-accounts"
      checked={value === 'true'}
      onChange={({ target }) => onChange(target.checked ? 'true' : undefined)}
    />
  );
}

/** A row that a search found in a sub-account opens as that sub-account. */
export function useEventPath(): (eventId: string, merchantId: string) => string {
  const { pathTo } = useWorkspace();
  const ownId = useMe()?.merchant.merchantId;
  return (eventId, merchantId) => pathTo(`/events/${eventId}`, ownId && merchantId !== ownId ? merchantId : undefined);
}
