import type { RowSource } from '../commands/row-source.ts';
import { addStamps } from '../commands/stamps.ts';
import { findLive, type CommandTransaction } from '../commands/transaction.ts';
import { setQuantity } from '../packing/allocation-stock.ts';
import {
  isReplacement,
  RETURN_OUTCOMES,
  returnedIn,
  vialsIn,
  type Allocation,
} from '../packing/allocation.ts';
import { bookReturns } from '../packing/book-returns.ts';
import type { Clash } from '../packing/packing-clash.ts';
import { orderedIfUnseen, unlessUnchanged } from '../store/store-changes.ts';
import { isSameStoreOrder } from '../store/store-order.ts';
import { groupBy } from '../values/group-by.ts';
import { ordersWithNumber } from './find-order.ts';
import { isForAnotherCustomer } from './order-questions.ts';
import { areDifferentNames, couldBeOneOrder, isSameEmail, type Order, type OrderFields } from './order.ts';

type Claimant = Pick<OrderFields, 'orderNumber' | 'customerEmail'> &
  Partial<Pick<Order, 'id' | 'store' | 'customerName'>>;

/**
 * Saves an order under the rule of one order per number, and returns the order that now stands for it. A manual order
 * is merged into a store order; otherwise the new order is merged into the existing one.
 */
export async function putUnderItsNumber(tx: CommandTransaction, order: Order): Promise<Order> {
  const twin = await duplicateOf(tx, order);
  if (twin) return order.store && !twin.store ? mergeInto(tx, order, twin) : mergeInto(tx, twin, order);

  tx.put('orders', order);
  if ((await othersWithItsNumber(tx, order)).length > 0) {
    tx.ask(
      `Order ${order.orderNumber} already exists for another customer. Saving makes a second order with that number.`,
    );
  }
  return order;
}

/** The stored order that this one is the same as. Where a number is shared and it could be either, there is none. */
export async function duplicateOf(source: RowSource, order: Claimant): Promise<Order | undefined> {
  const possible = (await othersWithItsNumber(source, order)).filter((other) =>
    couldBeDuplicates(other, order),
  );
  const sameEmail = possible.filter((other) => isSameEmail(other.customerEmail, order.customerEmail));
  // An entry that fitted no single order was kept apart, and the next one like it joins that entry.
  const keptApart = sameEmail.filter((other) => !other.store);
  return [possible, sameEmail, keptApart].find((candidates) => candidates.length === 1)?.[0];
}

function couldBeDuplicates(stored: Order, order: Claimant): boolean {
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

async function mergeInto(tx: CommandTransaction, survivor: Order, absorbed: Order): Promise<Order> {
  tx.put('orders', {
    ...absorbed,
    mergedInto: survivor.id,
    deletedAt: tx.at,
    clash: null,
    packedFor: null,
  });
  flagOtherName(tx, survivor, absorbed);

  const [kept, arriving] = [await allocationsByBatch(tx, survivor), await allocationsByBatch(tx, absorbed)];
  const doubts: Clash = [];
  for (const [key, allocations] of arriving)
    doubts.push(...(await joinPackings(tx, survivor, kept.get(key) ?? [], allocations)));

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
  tx.put('orders', merged);
  return merged;
}

/** A manual entry merges into the store order with its number even if the names differ, which may mean a mistyped number. */
function flagOtherName(
  tx: CommandTransaction,
  survivor: Order,
  { customerName, customerEmail, store: own }: Order,
): void {
  if (own || customerEmail !== '' || !isForAnotherCustomer(survivor, customerName)) return;
  tx.flag({
    kind: 'duplicate-order',
    table: 'orders',
    rowId: survivor.id,
    message: `Order ${survivor.orderNumber} is for “${survivor.customerName}” in the store, but was entered for “${customerName}”. If the number was mistyped, take that entry's vials out and enter them under the right one.`,
  });
}

/** A batch's replacements are other vials than the rest of it. */
async function allocationsByBatch(source: RowSource, order: Order): Promise<Map<string, Allocation[]>> {
  const allocations = await findLive(source, 'allocations', 'orderId', order.id);
  return groupBy(allocations, (each) => `${each.batchId} ${isReplacement(each)}`);
}

/**
 * Two orders' records of one batch describe the same vials, so their stock is taken once, at the larger total.
 * Returns what is in doubt if the totals differed.
 */
async function joinPackings(
  tx: CommandTransaction,
  order: Order,
  kept: Allocation[],
  arriving: Allocation[],
): Promise<Clash> {
  // A record from a file took no stock, so it gives way to one that did.
  const [staying, leaving] = kept.every(({ isHistoric }) => isHistoric) ? [arriving, kept] : [kept, arriving];
  // The returns that only the leaving record knows of move over to the other.
  const returns = RETURN_OUTCOMES.map((outcome) => ({
    outcome,
    vials: leaving.reduce((sum, each) => sum + each[outcome], 0),
  }));
  for (const { outcome, vials } of returns) await bookReturns(tx, order, leaving, outcome, -vials);
  for (const each of leaving) await setQuantity(tx, order, (await tx.get('allocations', each.id)) ?? each, 0);
  const [first, ...others] = staying.map((allocation) => ({ ...allocation, orderId: order.id }));
  if (!first) return [];
  for (const allocation of [first, ...others]) tx.put('allocations', allocation);

  const [stayingTotal, leavingTotal] = [vialsIn(staying), vialsIn(leaving)];
  if (leavingTotal > stayingTotal)
    await setQuantity(tx, order, first, first.quantity + leavingTotal - stayingTotal);
  let known = returnedIn(staying);
  for (const { outcome, vials } of returns) {
    await bookReturns(tx, order, staying, outcome, Math.max(0, vials - known));
    known = Math.max(0, known - vials);
  }
  if (leavingTotal === 0 || leavingTotal === stayingTotal) return [];
  const lower = Math.min(stayingTotal, leavingTotal);
  return [
    { batchId: first.batchId, lineId: isReplacement(first) ? first.lineId : null, twice: lower, lower },
  ];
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
