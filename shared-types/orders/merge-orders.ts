import type { RowSource } from '../commands/row-source.ts';
import { addStamps } from '../commands/stamps.ts';
import { findLive, type CommandStore } from '../commands/store.ts';
import { groupBy } from '../values/group-by.ts';
import { setQuantity } from './allocation-stock.ts';
import { vialsIn, type Allocation } from './allocation.ts';
import { ordersWithNumber } from './find-order.ts';
import { isForAnotherCustomer } from './order-questions.ts';
import { areDifferentNames, couldBeOneOrder, isSameEmail, type Order, type OrderFields } from './order.ts';
import type { Clash } from './packing-clash.ts';
import { orderedIfUnseen, unlessUnchanged } from './store-changes.ts';
import { isSameStoreOrder } from './store-order.ts';

type Claimant = Pick<OrderFields, 'orderNumber' | 'customerEmail'> &
  Partial<Pick<Order, 'id' | 'store' | 'customerName'>>;

/**
 * Saves an order under the rule of one order per number, and returns the order that now stands for it.
 * A store order takes in a manual one; otherwise the one already there takes in the newcomer.
 */
export async function putUnderItsNumber(store: CommandStore, order: Order): Promise<Order> {
  const twin = await twinOf(store, order);
  if (twin) return order.store && !twin.store ? mergeInto(store, order, twin) : mergeInto(store, twin, order);

  store.put('orders', order);
  if ((await othersWithItsNumber(store, order)).length > 0) {
    store.ask(
      `Order ${order.orderNumber} already exists for another customer. Saving makes a second order with that number.`,
    );
  }
  return order;
}

/** The stored order that this one is the same as. Where a number is shared and it could be either, there is none. */
export async function twinOf(source: RowSource, order: Claimant): Promise<Order | undefined> {
  const possible = (await othersWithItsNumber(source, order)).filter((other) => couldBeTwins(other, order));
  const sameEmail = possible.filter((other) => isSameEmail(other.customerEmail, order.customerEmail));
  // An entry that fitted no single order was kept apart, and the next one like it joins that entry.
  const keptApart = sameEmail.filter((other) => !other.store);
  return [possible, sameEmail, keptApart].find((candidates) => candidates.length === 1)?.[0];
}

function couldBeTwins(stored: Order, order: Claimant): boolean {
  if (stored.store && order.store) return isSameStoreOrder(stored.store, order.store);
  const hasOneEmail = order.customerEmail !== '' && isSameEmail(stored.customerEmail, order.customerEmail);
  // Between two entries by hand with no email in common, another name is the only sign of a mistyped number.
  const isByName = !stored.store && !order.store && !hasOneEmail;
  return (
    couldBeOneOrder(stored, order) &&
    !(isByName && areDifferentNames(stored.customerName, order.customerName ?? ''))
  );
}

async function othersWithItsNumber(source: RowSource, order: Claimant): Promise<Order[]> {
  return (await ordersWithNumber(source, order.orderNumber)).filter((other) => other.id !== order.id);
}

async function mergeInto(store: CommandStore, survivor: Order, absorbed: Order): Promise<Order> {
  store.put('orders', {
    ...absorbed,
    mergedInto: survivor.id,
    deletedAt: store.at,
    clash: null,
    packedFor: null,
  });
  flagOtherName(store, survivor, absorbed);

  const [kept, arriving] = [
    await allocationsByBatch(store, survivor),
    await allocationsByBatch(store, absorbed),
  ];
  const doubts: Clash = [];
  for (const [batchId, allocations] of arriving)
    doubts.push(...(await joinPackings(store, survivor, kept.get(batchId) ?? [], allocations)));

  const { store: details } = survivor;
  const merged: Order = {
    ...survivor,
    ...combinedDetails(survivor, absorbed),
    listing: absorbed.listing === 'listed' ? 'listed' : survivor.listing,
    stamps: addStamps(survivor.stamps, absorbed.stamps),
    clash: doubts.length > 0 ? [...(survivor.clash ?? []), ...doubts] : (survivor.clash ?? absorbed.clash),
    packedFor:
      survivor.packedFor ??
      (details && arriving.size > 0
        ? unlessUnchanged(absorbed.packedFor ?? orderedIfUnseen(details), details)
        : null),
  };
  store.put('orders', merged);
  return merged;
}

/** The store's order takes in an entry with its number whatever the name, but the number may have been mistyped. */
function flagOtherName(
  store: CommandStore,
  survivor: Order,
  { customerName, customerEmail, store: own }: Order,
): void {
  if (own || customerEmail !== '' || !isForAnotherCustomer(survivor, customerName)) return;
  store.flag({
    kind: 'duplicate-order',
    table: 'orders',
    rowId: survivor.id,
    message: `Order ${survivor.orderNumber} is for “${survivor.customerName}” in the store, but was entered for “${customerName}”. If the number was mistyped, take that entry's vials out and enter them under the right one.`,
  });
}

async function allocationsByBatch(source: RowSource, order: Order): Promise<Map<string, Allocation[]>> {
  return groupBy(await findLive(source, 'allocations', 'orderId', order.id), ({ batchId }) => batchId);
}

/**
 * Two orders' records of one batch describe the same vials, so their stock is taken once, at the larger total.
 * Returns what is in doubt if the totals differed.
 */
async function joinPackings(
  store: CommandStore,
  order: Order,
  kept: Allocation[],
  arriving: Allocation[],
): Promise<Clash> {
  // A record from a file took no stock, so it gives way to one that did.
  const [staying, leaving] = kept.every(({ isHistoric }) => isHistoric) ? [arriving, kept] : [kept, arriving];
  for (const allocation of leaving) await setQuantity(store, order, allocation, 0);
  const [first, ...others] = staying.map((allocation) => ({ ...allocation, orderId: order.id }));
  if (!first) return [];
  for (const allocation of [first, ...others]) store.put('allocations', allocation);

  const [stayingTotal, leavingTotal] = [vialsIn(staying), vialsIn(leaving)];
  if (leavingTotal === 0 || leavingTotal === stayingTotal) return [];
  if (leavingTotal > stayingTotal)
    await setQuantity(store, order, first, first.quantity + leavingTotal - stayingTotal);
  const lower = Math.min(stayingTotal, leavingTotal);
  return [{ batchId: first.batchId, lineId: null, twice: lower, lower }];
}

/** Blanks are filled, and nobody's notes are dropped. */
function combinedDetails(survivor: OrderFields, absorbed: OrderFields): Partial<OrderFields> {
  return {
    customerName: survivor.customerName || absorbed.customerName,
    customerEmail: survivor.customerEmail || absorbed.customerEmail,
    notes: joinedNotes(survivor.notes, absorbed.notes),
    staffNote: joinedNotes(survivor.staffNote, absorbed.staffNote),
  };
}

function joinedNotes(kept: string, arriving: string): string {
  return `\n${kept}\n`.includes(`\n${arriving}\n`) ? kept : `${kept}\n${arriving}`.trim();
}
