import { Refusal } from '#shared-types/commands/refusal.ts';
import { isSent } from '#shared-types/packing/packing-status.ts';
import { NOT_PAID } from '#shared-types/write-back/standing.ts';
import { StoreFailure } from '../client/store-failure.ts';
import { readOrder } from '../orders/read-order.ts';
import { markGone, saveOrders, type Run } from '../polling/save-orders.ts';
import { dropEntry, type Entry } from './queue.ts';
import { readIfReady, record, type ReadyOrder } from './ready-order.ts';

/** Takes in the store's copy as any fetch does, so that a change which nobody had seen stops the write by the usual rules. */
export async function rereadIfReady(
  run: Run,
  entry: Entry,
  storeId: number,
): Promise<(ReadyOrder & { wasMoved: boolean }) | undefined> {
  const { services, client } = run;
  const read = await client.orderBeforeWrite(storeId);
  await (read ? saveOrders(run, [read.raw], { isSweep: true }) : markGone(run, [storeId]));
  const ready = await readIfReady(services, entry);
  if (!ready || !read) return undefined;

  const { status } = ready.store;
  if (status !== statusIn(read.raw))
    throw new StoreFailure("The store's copy of the order could not be saved.");
  // The name of a store's own status, such as one for a payment that is awaited, says nothing.
  if (!read.hasPaidDate && status !== 'processing' && !isSent(status)) {
    await record(services, entry, NOT_PAID);
    await dropEntry(services.db, entry);
    return undefined;
  }
  return { ...ready, wasMoved: read.wasMoved };
}

function statusIn(raw: unknown): string {
  try {
    return readOrder(raw).details.status;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new StoreFailure(`The store's copy of the order could not be read: ${error.message}.`);
  }
}
