import { Anchor, Table, Text, VisuallyHidden } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from '../session/link.js';

export interface Column<Row> {
  /** Absent on a column of buttons. */
  heading?: string;
  width?: number | string;
  align?: 'right';
  cell: (row: Row) => ReactNode;
}

export interface RowsProps<Row> {
  label: string;
  columns: Column<Row>[];
  keyOf: (row: Row) => string | number;
}

export function Rows<Row>({ label, columns, keyOf, rows }: RowsProps<Row> & { rows: Row[] }) {
  return (
    <Table className="rows" aria-label={label}>
      <Table.Thead>
        <Table.Tr>
          {columns.map(({ heading, width, align }, index) => (
            <Table.Th key={index} w={width} ta={align}>
              {heading ?? <VisuallyHidden>Actions</VisuallyHidden>}
            </Table.Th>
          ))}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {rows.map((row) => (
          <Table.Tr key={keyOf(row)}>
            {columns.map(({ heading = '', align, cell }, index) => (
              <Table.Td key={index} data-heading={heading} ta={align}>
                {cell(row)}
              </Table.Td>
            ))}
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

/** A cell of two lines. With `to`, the whole row leads there. */
export function TwoLines({ first, second, to }: { first: ReactNode; second?: ReactNode; to?: string }) {
  return (
    <>
      <Text size="sm" truncate>
        {to ? (
          <Anchor component={Link} to={to} className="row-link" inherit fw={500} c="inherit" underline="never">
            {first}
          </Anchor>
        ) : (
          first
        )}
      </Text>
      <Text size="xs" c="dimmed" truncate>
        {second}
      </Text>
    </>
  );
}
