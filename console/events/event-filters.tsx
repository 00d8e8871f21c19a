import { Button, Card, Group, Stack } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { Search, SlidersHorizontal } from 'lucide-react';
import type { Replay } from '#client/index.js';
import { EVENT_STATUSES } from '#domain/event-status.js';
import { EndpointFilter } from '../endpoints/endpoint-filter.js';
import { SubAccountsSwitch } from '../sub-accounts/sub-accounts-switch.js';
import { ChoicesFilter, TextFilter, TimeFilter } from '../ui/filter-inputs.js';
import { Hint } from '../ui/page.js';
import { useUrlState, type Values } from '../ui/url-state.js';

const MAIN = ['eventid', 'status', 'type', 'endpoint'] as const;
const MORE = ['resource', 'resourceid', 'tag', 'idempotencykey', 'daterangegte', 'daterangelt', 'subaccounts'] as const;
/** They have no field, but a link may carry them. */
const LINKED = ['daterange', 'daterangegt', 'daterangelte'] as const;
const NAMES = [...MAIN, ...MORE, ...LINKED];

export type EventFilterValues = Values<(typeof NAMES)[number]>;

/** The page's address uses the API's own names and spellings, so the API is the one to judge them. */
export function useEventFilters() {
  const [values, change] = useUrlState(NAMES);
  return {
    values,
    query: values as Replay['filter'],
    isFiltered: Object.keys(values).length > 0,
    field: (name: keyof EventFilterValues) => ({
      value: values[name],
      onChange: (value?: string) => change({ [name]: value }),
    }),
    /** An id is found whatever else was being searched for. */
    replace: (next: EventFilterValues) =>
      change({ ...Object.fromEntries(NAMES.map((name) => [name, undefined])), ...next }),
  };
}

/** An id is usually pasted with something around it: quotes, a log line or a URL. */
const eventIdIn = (text: string): string | undefined => /wbh_\w+/i.exec(text)?.[0].toLowerCase();

export function EventFilters() {
  const { values, isFiltered, field, replace } = useEventFilters();
  const [isOpen, more] = useDisclosure(MORE.some((name) => values[name]));
  const find = (text: string) => replace({ eventid: eventIdIn(text) ?? text, subaccounts: values.subaccounts });
  return (
    <Card component="search" padding="md">
      <Stack gap="sm">
        <div className="columns">
          <TextFilter
            label="Event id"
            placeholder="Paste an id"
            leftSection={<Search size={15} />}
            value={values.eventid}
            onChange={find}
            onPaste={(paste) => {
              const id = eventIdIn(paste.clipboardData.getData('text'));
              if (!id) return;
              paste.preventDefault();
              find(id);
            }}
          />
          <ChoicesFilter label="Status" of={EVENT_STATUSES} {...field('status')} />
          <TextFilter label="Type" placeholder="order.paid, refund.*" {...field('type')} />
          <EndpointFilter label="Endpoint" {...field('endpoint')} />
          {isOpen && (
            <>
              <TextFilter label="Resource" {...field('resource')} />
              <TextFilter label="Resource id" {...field('resourceid')} />
              <TextFilter label="Tag" {...field('tag')} />
              <TextFilter label="Idempotency key" {...field('idempotencykey')} />
              <TimeFilter label="From" {...field('daterangegte')} />
              <TimeFilter label="Before" {...field('daterangelt')} />
            </>
          )}
        </div>
        <Group gap="xs" ml={-8}>
          <Button
            size="compact-sm"
            variant="subtle"
            leftSection={<SlidersHorizontal size={14} />}
            aria-expanded={isOpen}
            onClick={more.toggle}
          >
            {isOpen ? 'Fewer filters' : 'More filters'}
          </Button>
          {isFiltered && (
            <Button size="compact-sm" variant="subtle" color="gray" onClick={() => replace({})}>
              Clear filters
            </Button>
          )}
          {LINKED.map((name) => values[name] && <Hint key={name}>{`${name}: ${values[name]}`}</Hint>)}
          <Group ml="auto">
            <SubAccountsSwitch {...field('subaccounts')} />
          </Group>
        </Group>
      </Stack>
    </Card>
  );
}
