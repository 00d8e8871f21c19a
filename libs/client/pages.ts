import type { CallOptions, Transport } from './transport.js';
import type { Page } from './types.js';
import type { Query } from './urls.js';

/** `await` gives one page. `for await` gives every row from that page on, and fetches pages as it needs them. */
export type Listing<Item> = Promise<Page<Item>> & AsyncIterable<Item>;

export function listing<Item>(transport: Transport, path: string, query?: Query, options?: CallOptions): Listing<Item> {
  const fetchPage = (position?: Query) =>
    transport.json<Page<Item>>({ method: 'GET', path, query: { ...query, ...position } }, options);
  const first = fetchPage();
  return Object.assign(first, {
    async *[Symbol.asyncIterator]() {
      for (let page = await first; ; page = await fetchPage({ cursor: page.nextCursor, offset: undefined })) {
        yield* page.data;
        if (!page.nextCursor) return;
      }
    },
  });
}
