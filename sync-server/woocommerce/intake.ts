import { createHmac } from 'node:crypto';
import { isSame } from '#shared-types/commands/edit.ts';
import { parseOrRefuse, Refusal } from '#shared-types/commands/refusal.ts';
import {
  receiveStoreOrder,
  storeCopy,
  trashStoreOrder,
  type StoreCopy,
} from '#shared-types/orders/receive-store-order.ts';
import type { Services } from '../services.ts';
import { rowsById } from '../store/rows.ts';
import { eraseCustomer } from './erase-customer.ts';
import type { Place } from './fetch-records.ts';
import { idsIn } from './order-pages.ts';
import { idOf, isDraft, isErased, readOrder } from './read-order.ts';
import type { StoreClient } from './store-client.ts';
import { commitEach, rowIdOf, STORE_AUTHOR } from './stored-orders.ts';

const MAX_REPORTED = 50;

/** One run of fetching. `place` changes as it goes. */
export interface Run {
  services: Services;
  client: StoreClient;
  place: Place;
}

/** Saves orders as the store sent them. One that cannot be read is reported, and the rest go on. */
export async function takeIn(run: Run, rows: unknown[]): Promise<void> {
  const { services, place } = run;
  const copies = rows
    .filter((raw) => !isDraft(raw))
    .flatMap((raw) => readOrReport(place, raw) ?? [])
    .map((copy) => ({ ...copy, id: rowIdOf(place.series, copy.details.id) }));
  // Most of a sweep is unchanged, and need not take the commit lock.
  const known = await rowsById(
    services.db,
    'orders',
    copies.map(({ id }) => id),
  );
  const changed = copies.filter(({ id, orderNumber, details }) => {
    const order = known.get(id);
    return order?.orderNumber !== orderNumber || !isSame(order.store, details);
  });
  const { slipSecret } = await services.db('syncState').first<{ slipSecret: string }>('slipSecret');
  const erasedIds = new Set(rows.filter(isErased).map(idOf));
  await commitEach(services, STORE_AUTHOR, changed, async (writer, copy) => {
    const slipToken = slipTokenOf(slipSecret, copy.id);
    await writer.run(receiveStoreOrder, { ...copy, slipToken }, { phase: 'sync' });
    if (erasedIds.has(copy.details.id)) await eraseCustomer(writer, copy.id);
  });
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
  await commitEach(services, STORE_AUTHOR, storeIds, (writer, storeId) => {
    report(place, storeId, undefined);
    return writer.run(trashStoreOrder, { id: rowIdOf(place.series, storeId) }, { phase: 'sync' });
  });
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
