import type { Knex } from 'knex';
import type { StoreOrder } from '#shared-types/orders/order.ts';
import { TRASH, type StoreDetails } from '#shared-types/store/store-order.ts';
import { execute } from '../../data/execute.ts';
import type { Author } from '../../data/history.ts';
import { selectForEach, selectLive } from '../../data/rows.ts';
import type { Writer } from '../../data/writer.ts';
import type { Services } from '../../services.ts';

export const STORE_AUTHOR: Author = { deviceId: null, name: 'WooCommerce' };

export const STORE_ID = `(store->>'id')::bigint`;
export const IS_NOT_TRASHED = `store->>'status' <> '${TRASH}'`;

const COMMIT_SIZE = 100;

/** An order that reuses a store id is told from the first by when it was placed. */
export function rowIdOf(series: string, { id, placedAt }: StoreDetails, isIdReused: boolean): string {
  return `${series}.${id}${isIdReused ? `-${Math.abs(Date.parse(placedAt)) / 1000}` : ''}`;
}

export function seriesOf(rowId: string): string {
  return rowId.replace(/\.[\d-]+$/, '');
}

export async function ordersByStoreId(db: Knex, storeIds: number[]): Promise<Map<number, StoreOrder>> {
  const query = selectLive(db, 'orders').whereRaw(`${STORE_ID} = wanted.value::bigint`);
  const orders = await selectForEach<StoreOrder>(db, storeIds.map(String), query);
  return new Map(orders.map((order) => [order.store.id, order]));
}

export function storeOrders(db: Knex): Knex.QueryBuilder {
  return db('orders').whereNull('deletedAt').whereNotNull('store');
}

/** Many short commits rather than a long one, so that no tablet's push waits behind an import. */
export async function commitEach<Item>(
  services: Services,
  author: Author,
  items: Item[],
  work: (writer: Writer, item: Item) => Promise<unknown>,
): Promise<void> {
  for (let start = 0; start < items.length; start += COMMIT_SIZE) {
    await execute(services, author, async (writer) => {
      for (const item of items.slice(start, start + COMMIT_SIZE)) await work(writer, item);
    });
  }
}
