import { createHash } from 'node:crypto';
import type { Order } from '#shared-types/orders/order.ts';
import { isLinkById } from '#shared-types/product-matching/product-link.ts';
import { detachStoreOrder } from '#shared-types/store/receive-store-order.ts';
import { unlinkStoreProduct } from '#shared-types/store/unlink-store-product.ts';
import { selectLive } from '../../data/rows.ts';
import type { Services } from '../../services.ts';
import type { StoreClient } from '../client/store-client.ts';
import {
  commitEach,
  IS_NOT_TRASHED,
  seriesOf,
  STORE_AUTHOR,
  STORE_ID,
  storeOrders,
} from '../orders/order-rows.ts';
import { fieldsOf } from '../orders/read-order.ts';
import { readPollState, writePollState, type PollState } from './poll-state.ts';

const SAMPLES_FROM_EACH_END = 5;

/** Where fetching stands for this address. At a new one it first learns whether the store moved or is another. */
export async function findPollState(
  services: Services,
  client: StoreClient,
  url: string,
): Promise<PollState> {
  const stored = await readPollState(services.db);
  if (stored?.url === url) return stored;

  // Throws if the address does not work, before any order is detached.
  await client.list({ per_page: '1', _fields: 'id' });
  const series = (await seriesIfSameStore(services, client)) ?? (await startNewSeries(services, url, stored));
  const state = { url, series, cursor: null, sweep: null, lastSweep: null, unreadableOrders: [] };
  await writePollState(services.db, state);
  return state;
}

/** It is the same store if it has one of our orders under the same id, placed in the same second. */
async function seriesIfSameStore({ db }: Services, client: StoreClient): Promise<string | undefined> {
  for (const direction of ['desc', 'asc']) {
    const samples = (await storeOrders(db)
      .select('id', 'store')
      .orderByRaw(`${IS_NOT_TRASHED} desc, ${STORE_ID} ${direction}`)
      .limit(SAMPLES_FROM_EACH_END)) as { id: string; store: NonNullable<Order['store']> }[];
    for (const { id, store } of samples) {
      const theirs = fieldsOf(await client.order(store.id));
      if (theirs.date_created_gmt === store.placedAt.slice(0, 19)) return seriesOf(id);
    }
  }
  return undefined;
}

async function startNewSeries(
  services: Services,
  url: string,
  former: PollState | undefined,
): Promise<string> {
  const links = (await selectLive(services.db, 'productLinks')).filter(isLinkById);
  await commitEach(services, STORE_AUTHOR, links, (writer, { id }) =>
    writer.run(unlinkStoreProduct, { id }, { phase: 'sync' }),
  );
  const ids = (await storeOrders(services.db).pluck('id')) as string[];
  await commitEach(services, STORE_AUTHOR, ids, (writer, id) =>
    writer.run(detachStoreOrder, { id }, { phase: 'sync' }),
  );
  // Not random: after a restore the same orders must get the ids that the log and the slips know them by.
  return `store-${createHash('sha256').update(`${former?.series} ${url}`).digest('hex').slice(0, 8)}`;
}
