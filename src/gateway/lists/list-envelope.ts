import type { Type } from '@nestjs/common';
import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { ApiLinks, link, type Links, MerchantBlock, merchantBlock } from '../http/blocks.js';
import type { Call } from '../http/call.js';
import { cursorOf, type PageRequest, TOTAL_CAP } from './list-query.js';

class PageOffsets {
  @ApiProperty({ type: 'integer', example: 0 }) first!: number;
  @ApiProperty({ type: 'integer', nullable: true, example: null }) prev!: number | null;
  @ApiProperty({ type: 'integer', nullable: true, example: 20 }) next!: number | null;
  @ApiProperty({ type: 'integer', example: 40 }) last!: number;
}

class PagePosition {
  @ApiProperty({ type: 'integer', example: 1 }) current!: number;
  @ApiProperty({ type: 'integer', example: 3 }) total!: number;
  @ApiProperty() offset!: PageOffsets;
}

export class List<Item> {
  @ApiProperty({ type: 'integer', example: 0 }) offset!: number;
  @ApiProperty({ type: 'integer', example: 20 }) limit!: number;
  @ApiProperty({ type: 'integer', example: 50, maximum: TOTAL_CAP }) total!: number;
  @ApiPropertyOptional({ description: 'There when more rows match than `total` says' }) totalIsCapped?: boolean;
  @ApiProperty() hasMore!: boolean;
  @ApiProperty({ type: String, nullable: true }) nextCursor!: string | null;
  @ApiProperty() page!: PagePosition;
  data!: Item[];
  @ApiPropertyOptional({ description: 'Absent for the admin key' }) merchant?: MerchantBlock;
  @ApiLinks() _links!: Links;
}

/** For OpenAPI: `class EndpointList extends ListOf(Endpoint) {}`. */
export function ListOf<Item>(item: Type<Item>): Type<List<Item>> {
  class ItemList extends List<Item> {}
  ApiProperty({ type: [item] })(ItemList.prototype, 'data');
  return ItemList;
}

export interface Found<Item> {
  /** Up to `limit + 1`: the extra one only tells that there are more. */
  rows: Item[];
  /** The rows that match, on any page, counted up to `TOTAL_CAP + 1`. */
  total: number;
}

function pathWith({ url }: Call, cursor: string): string {
  const { pathname, searchParams } = new URL(url, 'http://gateway');
  const kept = [...searchParams].filter(([name]) => !/^(cursor|offset)$/i.test(name));
  return `${pathname}?${new URLSearchParams([...kept, ['cursor', cursor]]).toString()}`;
}

/** `keyOf` gives what the rows are ordered by, when that is not their `id`. */
export function listEnvelope<Item>(
  call: Call,
  page: PageRequest,
  found: Found<Item>,
  keyOf = (item: Item) => (item as { id: string }).id,
): List<Item> {
  const { offset, limit } = page;
  const data = found.rows.slice(0, limit);
  const hasMore = found.rows.length > limit;
  const total = Math.min(found.total, TOTAL_CAP);
  const pages = Math.ceil(total / limit);
  const nextCursor = hasMore ? cursorOf(page, keyOf(data.at(-1)!), offset + limit) : null;
  return {
    offset,
    limit,
    total,
    totalIsCapped: found.total > TOTAL_CAP || undefined,
    hasMore,
    nextCursor,
    page: {
      current: Math.floor(offset / limit) + 1,
      total: pages,
      offset: {
        first: 0,
        prev: offset > 0 ? Math.max(0, offset - limit) : null,
        next: hasMore ? offset + limit : null,
        last: Math.max(0, pages - 1) * limit,
      },
    },
    data,
    merchant: call.merchant && merchantBlock(call.merchant),
    _links: {
      self: link(call, 'GET', call.url, 'This page.'),
      ...(nextCursor && { next: link(call, 'GET', pathWith(call, nextCursor), 'The next page.') }),
    },
  };
}
