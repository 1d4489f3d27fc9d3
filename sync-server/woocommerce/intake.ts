import { createHmac } from 'node:crypto';
import type { InputOf } from '#shared-types/commands/command.ts';
import { isSame } from '#shared-types/commands/edit.ts';
import { parseOrRefuse, Refusal } from '#shared-types/commands/refusal.ts';
import {
  receiveStoreOrder,
  storeCopy,
  trashStoreOrder,
  type StoreCopy,
} from '#shared-types/orders/receive-store-order.ts';
import { isSameStoreOrder } from '#shared-types/orders/store-order.ts';
import type { Services } from '../services.ts';
import { readSyncState } from '../store/sync-state.ts';
import type { Place } from './fetch-records.ts';
import { idsIn } from './order-pages.ts';
import { idOf, isDraft, readOrder } from './read-order.ts';
import { hasRefunds, withRefunds } from './refunds.ts';
import type { StoreClient } from './store-client.ts';
import { commitEach, ordersByStoreId, rowIdOf, STORE_AUTHOR } from './stored-orders.ts';

const MAX_REPORTED = 50;

/** One run of fetching. `place` changes as it goes. */
export interface Run {
  services: Services;
  client: StoreClient;
  place: Place;
}

/**
 * Saves orders as the store sent them. One that cannot be read is reported, and the rest go on. A sweep follows the
 * store even where its copy is older than ours, as it is once the store has been restored from a backup.
 */
export async function takeIn(run: Run, rows: unknown[], { isSweep = false } = {}): Promise<void> {
  const { services, client, place } = run;
  const known = await ordersByStoreId(services.db, idsIn({ rows }));
  const { slipSecret } = await readSyncState(services.db);
  const changed: InputOf<typeof receiveStoreOrder>[] = [];
  for (const raw of rows.filter((each) => !isDraft(each))) {
    const copy = readOrReport(place, raw);
    if (!copy) continue;
    const withItsId = known.get(copy.details.id);
    const order = withItsId && isSameStoreOrder(withItsId.store, copy.details) ? withItsId : undefined;
    const details = hasRefunds(raw) ? await withRefunds(client, copy.details, order?.store) : copy.details;
    // Most of a sweep is unchanged, and need not take the commit lock.
    if (order?.orderNumber === copy.orderNumber && isSame(order.store, details)) continue;
    const displaces = order ? undefined : withItsId?.id;
    const id = order?.id ?? rowIdOf(place.series, details, displaces !== undefined);
    const rewinds =
      isSweep && order && details.modifiedAt < order.store.modifiedAt ? order.store.modifiedAt : undefined;
    changed.push({ ...copy, details, id, slipToken: slipTokenOf(slipSecret, id), rewinds, displaces });
  }
  await commitEach(services, STORE_AUTHOR, changed, (writer, input) =>
    writer.run(receiveStoreOrder, input, { phase: 'sync' }),
  );
  await markGone(run, idsIn({ rows: rows.filter(isDraft) }));
}

/** Unguessable, yet the same when a restore makes the order arrive again, so that a slip in a parcel goes on working. */
function slipTokenOf(secret: string, orderId: string): string {
  return createHmac('sha256', secret).update(orderId).digest('hex').slice(0, 20).toUpperCase();
}

/** Asks for each order by its id, which is the only way to learn that one is gone. */
export async function fetchEach(run: Run, storeIds: Iterable<number>): Promise<void> {
  for (const storeId of storeIds) {
    const raw = await run.client.order(storeId);
    await (raw ? takeIn(run, [raw]) : markGone(run, [storeId]));
  }
}

async function markGone({ services, place }: Run, storeIds: number[]): Promise<void> {
  for (const storeId of storeIds) report(place, storeId, undefined);
  const orders = await ordersByStoreId(services.db, storeIds);
  await commitEach(services, STORE_AUTHOR, [...orders.values()], (writer, { id }) =>
    writer.run(trashStoreOrder, { id }, { phase: 'sync' }),
  );
}

function readOrReport(place: Place, raw: unknown): StoreCopy | undefined {
  try {
    const copy = parseOrRefuse(storeCopy, readOrder(raw));
    report(place, copy.details.id, undefined);
    return copy;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    report(place, idOf(raw) ?? null, error.message);
    return undefined;
  }
}

/** Without a reason, it withdraws the report. */
function report(place: Place, storeId: number | null, reason: string | undefined): void {
  const others = place.unreadableOrders.filter((each) => each.storeId !== storeId);
  place.unreadableOrders = reason ? [...others, { storeId, reason }].slice(-MAX_REPORTED) : others;
}
