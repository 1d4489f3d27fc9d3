import { idOf } from '../orders/read-order.ts';
import type { Query } from './authorize.ts';
import type { OrderList, StoreClient } from './store-client.ts';
import { SAME_PAGE_TWICE, StoreFailure } from './store-failure.ts';

/** How far a list has been read. */
interface PageCursor {
  page: number;
  highestId: number;
}

export const FIRST_PAGE: PageCursor = { page: 1, highestId: 0 };

interface OrderPage {
  rows: unknown[];
  /** Orders that slid onto an earlier page after that was read. They have to be fetched by id. */
  slippedIds: number[];
  storeTime: number;
  next: PageCursor;
  isLast: boolean;
}

/** Sorted by id, the only sort order that is stable across edits and equal timestamps. */
const BY_ID = { orderby: 'id', order: 'asc', per_page: '100' };

export async function* orderPages(
  client: StoreClient,
  filter: Query,
  from = FIRST_PAGE,
): AsyncGenerator<OrderPage> {
  const query = { ...filter, ...BY_ID };
  let previousIds = '';
  for (let bookmark = from; ;) {
    const list = await client.list({ ...query, page: String(bookmark.page) });
    const ids = idsIn(list);
    if (list.rows.length > 0 && JSON.stringify(ids) === previousIds) throw new StoreFailure(SAME_PAGE_TWICE);
    previousIds = JSON.stringify(ids);

    const slippedIds = (await idsBehind(client, query, bookmark)).filter((id) => !ids.includes(id));
    const next = { page: bookmark.page + 1, highestId: Math.max(bookmark.highestId, ...ids, ...slippedIds) };
    // A short page need not be the last, and without totals only an empty one is.
    const isLast = list.totalPages ? bookmark.page >= list.totalPages : list.rows.length === 0;
    yield { rows: list.rows, slippedIds, storeTime: list.storeTime, next, isLast };
    if (isLast) return;
    bookmark = next;
  }
}

/** An order trashed between two pages moves every later one up, so this looks back until it meets what was read. */
async function idsBehind(
  client: StoreClient,
  query: Query,
  { page, highestId }: PageCursor,
): Promise<number[]> {
  const found: number[] = [];
  for (let earlier = page - 1; earlier >= 1; earlier--) {
    const ids = idsIn(await client.list({ ...query, page: String(earlier), _fields: 'id' }));
    found.push(...ids.filter((id) => id > highestId));
    if (ids.some((id) => id <= highestId)) break;
  }
  return found;
}

export function idsIn({ rows }: Pick<OrderList, 'rows'>): number[] {
  return rows.flatMap((row) => idOf(row) ?? []);
}
