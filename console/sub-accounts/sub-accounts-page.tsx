import { Button, Group } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { Building2, Link2, Plus, Search, SearchX } from 'lucide-react';
import { useState } from 'react';
import type { Merchant } from '#client/index.js';
import { Link } from '../session/link.js';
import { ScopedButton } from '../session/scoped-button.js';
import { useWorkspace } from '../session/workspace.js';
import { TextFilter } from '../ui/filter-inputs.js';
import { NOTHING } from '../ui/format.js';
import { Page } from '../ui/page.js';
import { PagedRows } from '../ui/paged-rows.js';
import { TwoLines } from '../ui/rows.js';
import { Empty } from '../ui/states.js';
import { Time } from '../ui/time.js';
import { useUrlState } from '../ui/url-state.js';
import { LinkDialog, NewSubAccountDialog } from './sub-account-dialogs.js';

export function SubAccountsPage() {
  const { pathTo } = useWorkspace();
  const [filters, change] = useUrlState(['externalid']);
  const [isCreating, creating] = useDisclosure();
  const [linked, setLinked] = useState<Merchant>();

  const actionsFor = (merchant: Merchant) => (
    <Group gap="xs" display="inline-flex" wrap="nowrap">
      <ScopedButton scope="manage" size="xs" variant="default" icon={Link2} onClick={() => setLinked(merchant)}>
        Share a link
      </ScopedButton>
      <Button component={Link} to={pathTo('/', merchant.merchantId)} size="xs" variant="light">
        Act as
      </Button>
    </Group>
  );

  return (
    <Page
      title="Sub-accounts"
      about="Look at the console as one of them, or give them a short-lived link to their own data."
      actions={
        <ScopedButton scope="manage" icon={Plus} onClick={creating.open}>
          New sub-account
        </ScopedButton>
      }
    >
      <TextFilter
        aria-label="External id"
        placeholder="Find by external id"
        leftSection={<Search size={15} />}
        maw={400}
        value={filters.externalid}
        onChange={(externalid) => change({ externalid })}
      />
      <PagedRows
        label="Sub-accounts"
        filters={filters}
        read={(client, position, options) => client.merchants.list({ ...filters, ...position }, options)}
        keyOf={(merchant: Merchant) => merchant.merchantId}
        columns={[
          {
            heading: 'Name',
            width: '36%',
            cell: ({ name, merchantId }) => <TwoLines first={name} second={merchantId} />,
          },
          { heading: 'External id', cell: ({ externalId }) => <TwoLines first={externalId ?? NOTHING} /> },
          { heading: 'Created (UTC)', width: 150, cell: ({ createdAt }) => <Time at={createdAt} /> },
          { width: 240, align: 'right', cell: actionsFor },
        ]}
        empty={
          filters.externalid ? (
            <Empty icon={SearchX} title="No sub-account has this external id" />
          ) : (
            <Empty icon={Building2} title="No sub-accounts">
              A platform makes one for each of its customers, with endpoints, events and keys of its own.
            </Empty>
          )
        }
      />
      {isCreating && <NewSubAccountDialog onClose={creating.close} />}
      {linked && <LinkDialog merchant={linked} onClose={() => setLinked(undefined)} />}
    </Page>
  );
}
