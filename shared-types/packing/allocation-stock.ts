import type { Batch } from '../batches/batch.ts';
import type { CommandTransaction } from '../commands/transaction.ts';
import { itemsOfBatch } from '../inventory/batch-stock.ts';
import { hasMissedCount, moveStock } from '../inventory/move-stock.ts';
import type { Order } from '../orders/order.ts';
import type { Allocation } from './allocation.ts';

type Taken = Allocation['taken'];

export interface Deletion {
  /** False when the vials stay with the customer. */
  vialsReturned: boolean;
}

/** Changes an allocation's total with no questions asked, keeping stock and the batch's tally in step. */
export async function setQuantity(
  tx: CommandTransaction,
  order: Order,
  allocation: Allocation,
  quantity: number,
  deletion?: Deletion,
): Promise<void> {
  const vialsReturned = deletion?.vialsReturned ?? true;
  const batch = await tx.get('batches', allocation.batchId);
  if (!batch) throw new RangeError(`Allocation ${allocation.id} has no batch`);
  const added = quantity - allocation.quantity;
  let { taken } = allocation;
  if (added > 0 && !allocation.isHistoric) taken = await takeStock(tx, order, batch, allocation, added);
  if (added < 0) taken = await returnStock(tx, order, allocation, quantity, vialsReturned);
  tx.put('batches', {
    ...batch,
    packedQuantity: batch.packedQuantity + added,
    unreturnedQuantity: batch.unreturnedQuantity - (vialsReturned ? 0 : added),
  });
  tx.put(
    'allocations',
    quantity === 0
      ? {
          ...allocation,
          taken,
          deletedAt: tx.at,
          isRecordDeleted: deletion !== undefined,
          isUnreturned: !vialsReturned,
        }
      : { ...allocation, taken, quantity },
  );
}

/** Empties the batch's items in turn. Any shortfall takes the last one below zero. */
async function takeStock(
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
      notes: `Order ${order.orderNumber}`,
      allocationId: allocation.id,
    });
    taken.set(item.id, (taken.get(item.id) ?? 0) + part);
    left -= part;
  }
  return [...taken].map(([itemId, part]) => ({ itemId, quantity: part }));
}

/** Gives back what the allocation took beyond `keep`. Vials that did not come back are written off at once. */
async function returnStock(
  tx: CommandTransaction,
  order: Order,
  allocation: Allocation,
  keep: number,
  vialsReturned: boolean,
): Promise<Taken> {
  const stillTaken: Taken = [];
  let left = keep;
  for (const { itemId, quantity } of allocation.taken) {
    const kept = Math.min(left, quantity);
    left -= kept;
    if (kept > 0) stillTaken.push({ itemId, quantity: kept });
    const item = await tx.get('inventoryItems', itemId);
    if (!item || kept === quantity) continue;
    const delta = quantity - kept;
    const notes = `Removed from order ${order.orderNumber}`;
    const refilled = await moveStock(tx, item, {
      delta,
      reason: 'return',
      notes,
      allocationId: allocation.id,
    });
    if (!vialsReturned)
      await moveStock(tx, refilled, {
        delta: -delta,
        reason: 'adjustment',
        notes: `${notes}; the vials did not return`,
      });
  }
  return stillTaken;
}
