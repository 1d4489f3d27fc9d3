import type { Batch } from '../batches/batch.ts';
import type { CommandTransaction } from '../commands/transaction.ts';
import { itemsOfBatch } from '../inventory/batch-stock.ts';
import type { InventoryItem } from '../inventory/inventory-item.ts';
import { hasMissedCount, moveStock, type Move } from '../inventory/move-stock.ts';
import type { Order } from '../orders/order.ts';
import { isReplacement, keptOf, returnedOf, type Allocation } from './allocation.ts';

export type Taken = Allocation['taken'];

interface Deletion {
  /** False when the vials stay with the customer. */
  vialsReturned: boolean;
}

export interface Removal {
  /** Given when vials leave because their order or record is deleted, and not to correct it. */
  deletion?: Deletion;
  /** Its author had not seen a return of this batch, and may mean those same vials. */
  hasMissedReturn?: boolean;
}

/** How vials come off an order. With a `loss` they never reach the shelf, and are written off at once. */
interface Comeback {
  notes: string;
  loss?: Omit<Move, 'delta'>;
}

/** Changes an allocation's total with no questions asked, keeping stock and the batch's tally in step. */
export async function setQuantity(
  tx: CommandTransaction,
  order: Order,
  allocation: Allocation,
  quantity: number,
  { deletion, hasMissedReturn = false }: Removal = {},
): Promise<void> {
  const vialsReturned = deletion?.vialsReturned ?? true;
  const batch = await batchOf(tx, allocation);
  const added = quantity - allocation.quantity;
  const cut = Math.max(0, -added);
  // Returned vials can leave the record too, but their stock has moved already.
  const dropped = hasMissedReturn
    ? Math.min(returnedOf(allocation), cut)
    : Math.max(0, cut - keptOf(allocation));
  const freed = cut - dropped;
  let { taken } = allocation;
  if (added > 0 && !allocation.isHistoric) taken = await takeStock(tx, order, batch, allocation, added);
  if (freed > 0) {
    const notes = `Removed from order ${order.orderNumber}`;
    const loss = { reason: 'adjustment', notes: `${notes}; the vials did not return` } as const;
    taken = await returnStock(tx, allocation, freed, vialsReturned ? { notes } : { notes, loss });
  }
  tx.put('batches', {
    ...batch,
    packedQuantity: batch.packedQuantity + added,
    returnedQuantity: batch.returnedQuantity - dropped,
    unreturnedQuantity: batch.unreturnedQuantity + (vialsReturned ? 0 : freed),
  });
  const restocked = Math.max(0, allocation.restocked - dropped);
  const writtenOff = returnedOf(allocation) - dropped - restocked;
  tx.put(
    'allocations',
    quantity === 0
      ? {
          ...allocation,
          taken,
          deletedAt: tx.at,
          // Whoever sent a vial back did have it.
          isRecordDeleted: deletion !== undefined || dropped > 0,
          isUnreturned: !vialsReturned && freed > 0,
        }
      : { ...allocation, taken, quantity, restocked, writtenOff },
  );
}

export async function batchOf(tx: CommandTransaction, allocation: Allocation): Promise<Batch> {
  const batch = await tx.get('batches', allocation.batchId);
  if (!batch) throw new RangeError(`Allocation ${allocation.id} has no batch`);
  return batch;
}

/** Empties the batch's items in turn. Any shortfall takes the last one below zero. */
export async function takeStock(
  tx: CommandTransaction,
  order: Order,
  batch: Batch,
  allocation: Allocation,
  quantity: number,
): Promise<Taken> {
  const taken = new Map(allocation.taken.map((part) => [part.itemId, part.quantity]));
  const items = await itemsOfBatch(tx, batch);
  // Records every item's count, since at sync the vials may come from a different item.
  if (tx.phase === 'entry') hasMissedCount(tx, items);
  let left = quantity;
  for (const item of items) {
    const part = item === items.at(-1) ? left : Math.min(left, item.stockLevel);
    if (part <= 0) continue;
    const reason = order.store ? 'woocommerce_order' : 'sale';
    await moveStock(tx, item, {
      delta: -part,
      reason,
      notes: `Order ${order.orderNumber}${isReplacement(allocation) ? ', replacement' : ''}`,
      allocationId: allocation.id,
    });
    taken.set(item.id, (taken.get(item.id) ?? 0) + part);
    left -= part;
  }
  return [...taken].map(([itemId, part]) => ({ itemId, quantity: part }));
}

/** Gives back what the allocation took beyond what its customer keeps once these vials are off it. */
export async function returnStock(
  tx: CommandTransaction,
  allocation: Allocation,
  vials: number,
  comeback: Comeback,
): Promise<Taken> {
  const stillTaken: Taken = [];
  let left = keptOf(allocation) - vials;
  for (const { itemId, quantity } of allocation.taken) {
    const kept = Math.min(left, quantity);
    left -= kept;
    if (kept > 0) stillTaken.push({ itemId, quantity: kept });
    const item = await tx.get('inventoryItems', itemId);
    if (item && kept < quantity) await putBack(tx, item, quantity - kept, comeback, allocation.id);
  }
  return stillTaken;
}

export async function putBack(
  tx: CommandTransaction,
  item: InventoryItem,
  delta: number,
  { notes, loss }: Comeback,
  allocationId?: string,
): Promise<void> {
  const refilled = await moveStock(tx, item, { delta, reason: 'return', notes, allocationId });
  if (loss) await moveStock(tx, refilled, { ...loss, delta: -delta });
}
