import { createHmac } from 'node:crypto';
import type { InputOf } from '#shared-types/commands/command.ts';
import { isSame } from '#shared-types/commands/edit.ts';
import { parseOrRefuse, Refusal } from '#shared-types/commands/refusal.ts';
import {
  receiveStoreOrder,
  storeCopy,
  trashStoreOrder,
  type StoreCopy,
} from '#shared-types/store/receive-store-order.ts';
import { isSameStoreOrder } from '#shared-types/store/store-order.ts';
import { readSyncState } from '../../data/sync-state.ts';
import type { Services } from '../../services.ts';
import { idsIn } from '../client/order-pages.ts';
import type { StoreClient } from '../client/store-client.ts';
import { commitEach, ordersByStoreId, rowIdOf, STORE_AUTHOR } from '../orders/order-rows.ts';
import { idOf, isDraft, readOrder } from '../orders/read-order.ts';
import { hasRefunds, withRefunds } from '../orders/refunds.ts';
import type { PollState } from './poll-state.ts';

const MAX_REPORTED = 50;

/** One run of fetching. `state` changes as it goes. */
export interface Run {
  services: Services;
  client: StoreClient;
  state: PollState;
}

/**
 * Saves orders as the store sent them. One that cannot be read is reported, and the rest go on. A sweep follows the
 * store even where its copy is older than ours, as it is once the store has been restored from a backup.
 */
export async function saveOrders(run: Run, rows: unknown[], { isSweep = false } = {}): Promise<void> {
  const { services, client, state } = run;
  const known = await ordersByStoreId(services.db, idsIn({ rows }));
  const { slipSecret } = await readSyncState(services.db);
  const changed: InputOf<typeof receiveStoreOrder>[] = [];
  for (const raw of rows.filter((each) => !isDraft(each))) {
    const copy = readOrReport(state, raw);
    if (!copy) continue;
    const withItsId = known.get(copy.details.id);
    const order = withItsId && isSameStoreOrder(withItsId.store, copy.details) ? withItsId : undefined;
    const details = hasRefunds(raw) ? await withRefunds(client, copy.details, order?.store) : copy.details;
    // Most of a sweep is unchanged, and need not take the commit lock.
    if (order?.orderNumber === copy.orderNumber && isSame(order.store, details)) continue;
    const displaces = order ? undefined : withItsId?.id;
    const id = order?.id ?? rowIdOf(state.series, details, displaces !== undefined);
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
    await (raw ? saveOrders(run, [raw]) : markGone(run, [storeId]));
  }
}

export async function markGone({ services, state }: Run, storeIds: number[]): Promise<void> {
  for (const storeId of storeIds) report(state, storeId, undefined);
  const orders = await ordersByStoreId(services.db, storeIds);
  await commitEach(services, STORE_AUTHOR, [...orders.values()], (writer, { id }) =>
    writer.run(trashStoreOrder, { id }, { phase: 'sync' }),
  );
}

function readOrReport(state: PollState, raw: unknown): StoreCopy | undefined {
  try {
    const copy = parseOrRefuse(storeCopy, readOrder(raw));
    report(state, copy.details.id, undefined);
    return copy;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    report(state, idOf(raw) ?? null, error.message);
    return undefined;
  }
}

/** Records why an order is unreadable or, with no reason, clears that. */
function report(state: PollState, storeId: number | null, reason: string | undefined): void {
  const others = state.unreadableOrders.filter((each) => each.storeId !== storeId);
  state.unreadableOrders = reason ? [...others, { storeId, reason }].slice(-MAX_REPORTED) : others;
}
