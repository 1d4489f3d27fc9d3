import type { Batch } from '../batches/batch.ts';
import { isLive } from '../commands/row-source.ts';
import type { CommandTransaction } from '../commands/transaction.ts';
import { itemsOfBatch } from '../inventory/batch-stock.ts';
import { moveStock } from '../inventory/move-stock.ts';
import type { Order } from '../orders/order.ts';
import { batchOf, putBack, returnStock, takeStock, type Taken } from './allocation-stock.ts';
import { keptOf, vialsIn, type Allocation, type ReturnOutcome } from './allocation.ts';

/**
 * Books vials that the customer sent back, or undoes that if `vials` is negative, on these allocations in turn and as far
 * as they can take it. The totals that were sent stay.
 */
export async function bookReturns(
  tx: CommandTransaction,
  order: Order,
  allocations: readonly Allocation[],
  outcome: ReturnOutcome,
  vials: number,
): Promise<void> {
  let left = vials;
  for (const { id } of allocations) {
    const allocation = await tx.get('allocations', id);
    const part = allocation && Math.min(keptOf(allocation), Math.max(-allocation[outcome], left));
    if (!allocation || !part) continue;
    const batch = await batchOf(tx, allocation);
    const isLost = outcome === 'writtenOff';
    const taken = await (part > 0 ? takeBack : sendAgain)(
      tx,
      order,
      batch,
      allocation,
      Math.abs(part),
      isLost,
    );
    tx.put('batches', {
      ...batch,
      returnedQuantity: batch.returnedQuantity + part,
      writtenOffQuantity: batch.writtenOffQuantity + (isLost ? part : 0),
    });
    tx.put('allocations', { ...allocation, taken, [outcome]: allocation[outcome] + part });
    left -= part;
  }
}

/** A write-off's movement names its allocation, so that the ledger counts it from the batch alone. */
async function takeBack(
  tx: CommandTransaction,
  order: Order,
  batch: Batch,
  allocation: Allocation,
  vials: number,
  isLost: boolean,
): Promise<Taken> {
  const notes = `Returned from order ${order.orderNumber}`;
  if (isLost) {
    const loss = {
      reason: 'damage',
      notes: `${notes} and written off`,
      allocationId: allocation.id,
    } as const;
    return returnStock(tx, allocation, vials, { notes, loss });
  }
  const taken = await returnStock(tx, allocation, vials, { notes });
  // Vials of a past order, or of an item that has since been deleted, go to the item that the batch has now.
  const shelved = (await vialsOfLiveItems(tx, allocation.taken)) - (await vialsOfLiveItems(tx, taken));
  const item = (await itemsOfBatch(tx, batch)).at(-1);
  if (item && shelved < vials) await putBack(tx, item, vials - shelved, { notes });
  return taken;
}

/** Undoes `takeBack`. */
async function sendAgain(
  tx: CommandTransaction,
  order: Order,
  batch: Batch,
  allocation: Allocation,
  vials: number,
  isLost: boolean,
): Promise<Taken> {
  const notes = `Return from order ${order.orderNumber} undone`;
  const items = await itemsOfBatch(tx, batch);
  const [first, last] = [items.at(0), items.at(-1)];
  if (allocation.isHistoric) {
    if (last && !isLost) await moveStock(tx, last, { delta: -vials, reason: 'return', notes });
    return allocation.taken;
  }
  if (first && isLost)
    await moveStock(tx, first, { delta: vials, reason: 'damage', notes, allocationId: allocation.id });
  return takeStock(tx, order, batch, allocation, vials);
}

async function vialsOfLiveItems(tx: CommandTransaction, taken: Taken): Promise<number> {
  const live: Taken = [];
  for (const part of taken) {
    const item = await tx.get('inventoryItems', part.itemId);
    if (item && isLive(item)) live.push(part);
  }
  return vialsIn(live);
}
