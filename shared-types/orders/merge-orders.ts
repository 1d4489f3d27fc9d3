import type { RowSource } from '../commands/row-source.ts';
import { findLive, type CommandStore } from '../commands/store.ts';
import { groupBy } from '../values/group-by.ts';
import { counted } from '../values/words.ts';
import { setQuantity } from './allocate.ts';
import type { Allocation } from './allocation.ts';
import { ordersWithNumber } from './find-order.ts';
import { couldBeOneOrder, isSameEmail, type Order, type OrderFields } from './order.ts';

type Claimant = Pick<OrderFields, 'orderNumber' | 'customerEmail'> & Partial<Pick<Order, 'id' | 'store'>>;

/**
 * Saves an order under the rule of one order per number, and returns the order that now stands for it.
 * A store order takes in a manual one; otherwise the one already there takes in the newcomer.
 */
export async function putUnderItsNumber(store: CommandStore, order: Order): Promise<Order> {
  const twin = await twinOf(store, order);
  if (twin) return order.store ? mergeInto(store, order, twin) : mergeInto(store, twin, order);

  store.put('orders', order);
  if ((await othersWithItsNumber(store, order)).length > 0) {
    store.ask(
      `Order ${order.orderNumber} already exists for another customer. Saving makes a second order with that number.`,
    );
    store.flag({
      kind: 'duplicate-order',
      table: 'orders',
      rowId: order.id,
      message: `Two different orders have the number ${order.orderNumber}. Until one is renumbered, that number alone shows customers nothing.`,
    });
  }
  return order;
}

/** The stored order that this one is the same as. Where a number is shared and it could be either, there is none. */
export async function twinOf(source: RowSource, order: Claimant): Promise<Order | undefined> {
  const possible = (await othersWithItsNumber(source, order)).filter(
    (other) => !(other.store && order.store) && couldBeOneOrder(other, order),
  );
  const sameEmail = possible.filter((other) => isSameEmail(other.customerEmail, order.customerEmail));
  // An entry that fitted no single order was kept apart, and the next one like it joins that entry.
  const keptApart = sameEmail.filter((other) => !other.store);
  return [possible, sameEmail, keptApart].find((candidates) => candidates.length === 1)?.[0];
}

async function othersWithItsNumber(source: RowSource, order: Claimant): Promise<Order[]> {
  return (await ordersWithNumber(source, order.orderNumber)).filter((other) => other.id !== order.id);
}

async function mergeInto(store: CommandStore, survivor: Order, absorbed: Order): Promise<Order> {
  const merged: Order = {
    ...survivor,
    ...combinedDetails(survivor, absorbed),
    listing: absorbed.listing === 'listed' ? 'listed' : survivor.listing,
  };
  store.put('orders', merged);
  store.put('orders', { ...absorbed, mergedInto: merged.id, deletedAt: store.at });

  const kept = await allocationsByBatch(store, merged);
  for (const [batchId, arriving] of await allocationsByBatch(store, absorbed))
    await joinPackings(store, merged, kept.get(batchId) ?? [], arriving);
  return merged;
}

async function allocationsByBatch(source: RowSource, order: Order): Promise<Map<string, Allocation[]>> {
  return groupBy(await findLive(source, 'allocations', 'orderId', order.id), ({ batchId }) => batchId);
}

/** Two orders' records of one batch describe the same vials, so their stock is taken once, at the larger total. */
async function joinPackings(
  store: CommandStore,
  order: Order,
  kept: Allocation[],
  arriving: Allocation[],
): Promise<void> {
  // A record from a file took no stock, so it gives way to one that did.
  const [staying, leaving] = kept.every(({ isHistoric }) => isHistoric) ? [arriving, kept] : [kept, arriving];
  for (const allocation of leaving) await setQuantity(store, order, allocation, 0, true);
  const [first, ...others] = staying.map((allocation) => ({ ...allocation, orderId: order.id }));
  if (!first) return;
  for (const allocation of [first, ...others]) store.put('allocations', allocation);

  const [stayingTotal, leavingTotal] = [totalOf(staying), totalOf(leaving)];
  if (leavingTotal === 0 || leavingTotal === stayingTotal) return;
  if (leavingTotal > stayingTotal)
    await setQuantity(store, order, first, first.quantity + leavingTotal - stayingTotal, true);
  const batch = await store.get('batches', first.batchId);
  store.flag({
    kind: 'conflict',
    topic: first.batchId,
    table: 'orders',
    rowId: order.id,
    message: `Order ${order.orderNumber} was recorded twice with batch ${batch?.batchCode}, once as ${counted(stayingTotal, 'vial')} and once as ${leavingTotal}. The larger total was kept.`,
  });
}

function totalOf(allocations: Allocation[]): number {
  return allocations.reduce((total, { quantity }) => total + quantity, 0);
}

/** Blanks are filled, and nobody's notes are dropped. */
function combinedDetails(survivor: OrderFields, absorbed: OrderFields): Partial<OrderFields> {
  const hasItsNotes = `\n${survivor.notes}\n`.includes(`\n${absorbed.notes}\n`);
  return {
    customerName: survivor.customerName || absorbed.customerName,
    customerEmail: survivor.customerEmail || absorbed.customerEmail,
    notes: hasItsNotes ? survivor.notes : `${survivor.notes}\n${absorbed.notes}`.trim(),
  };
}
