import { Button, Card, Group } from '@mantine/core';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation, useSearchParams } from 'react-router';
import type { CallOptions, Malote, Page } from '#client/index.js';
import { type ReadOptions, useRead } from '../session/workspace.js';
import { formatCount } from './format.js';
import { Hint } from './page.js';
import { Rows, type RowsProps } from './rows.js';
import { Loaded } from './states.js';

/** The cursor is in the address. Cursors lead only onward, so those behind it are kept in the history entry. */
function usePosition() {
  const [params, setParams] = useSearchParams();
  const behind = (useLocation().state as { behind?: string[] } | null)?.behind ?? [];
  const cursor = params.get('cursor') ?? undefined;

  function moveTo(to: string | undefined, behind: string[]): void {
    const others = [...params].filter(([name]) => name !== 'cursor');
    setParams(to ? [...others, ['cursor', to]] : others, { state: { behind } });
    scrollTo(0, 0);
  }
  return {
    cursor,
    backLabel: cursor && behind.length === 0 ? 'First' : 'Previous',
    goBack: () => moveTo(behind.at(-1), behind.slice(0, -1)),
    goOn: (next: string) => moveTo(next, [...behind, cursor ?? '']),
  };
}

function Pager({ page }: { page: Page<unknown> }) {
  const { cursor, backLabel, goBack, goOn } = usePosition();
  const { offset, data, total, totalIsCapped, nextCursor } = page;
  if (!cursor && !nextCursor) return null;
  return (
    <Group justify="space-between">
      <Hint>
        {data.length > 0 && `${formatCount(offset + 1)}–${formatCount(offset + data.length)} of ${formatCount(total)}`}
        {totalIsCapped && '+'}
      </Hint>
      <Group gap="xs">
        <Button size="xs" variant="default" leftSection={<ChevronLeft size={14} />} disabled={!cursor} onClick={goBack}>
          {backLabel}
        </Button>
        <Button
          size="xs"
          variant="default"
          rightSection={<ChevronRight size={14} />}
          disabled={!nextCursor}
          onClick={() => goOn(nextCursor!)}
        >
          Next
        </Button>
      </Group>
    </Group>
  );
}

interface Props<Row> extends RowsProps<Row> {
  /** What the rows depend on, besides the cursor. */
  filters?: unknown;
  read: (client: Malote, position: { cursor?: string }, options: CallOptions) => Promise<Page<Row>>;
  refetchInterval?: ReadOptions<Page<Row>>['refetchInterval'];
  empty: ReactNode;
}

export function PagedRows<Row>({ filters, read, refetchInterval, empty, ...table }: Props<Row>) {
  const { cursor } = usePosition();
  const query = useRead([table.label, filters, cursor], (client, options) => read(client, { cursor }, options), {
    refetchInterval,
  });
  return (
    <Loaded query={query}>
      {(page) => (
        <>
          <Card padding={0}>{page.data.length === 0 ? empty : <Rows {...table} rows={page.data} />}</Card>
          <Pager page={page} />
        </>
      )}
    </Loaded>
  );
}
