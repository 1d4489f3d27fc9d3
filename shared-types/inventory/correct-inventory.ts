import type { Batch } from '../batches/batch.ts';
import type { CommandTransaction } from '../commands/transaction.ts';
import { formatCount } from '../values/words.ts';
import { availableOf, itemsOfBatch } from './batch-stock.ts';
import type { InventoryItem } from './inventory-item.ts';
import { moveStock } from './move-stock.ts';

/** The facts of a batch that were copied to its inventory item. */
export type Copied = Pick<Batch, 'quantity' | 'priceCents' | 'sellerName'>;

export interface ItemCorrection {
  item: InventoryItem;
  /** The item as the correction leaves it. */
  next: Pick<InventoryItem, 'stockLevel' | 'unitCostCents' | 'supplier'>;
}

/** The items that a correction of their batch changes. A cost or a supplier that was set apart from the batch's stays. */
export function itemCorrectionsFor(
  batch: Batch,
  corrected: Copied,
  items: readonly InventoryItem[],
): ItemCorrection[] {
  const { quantity, priceCents, sellerName } = corrected;
  const booked = items.find(({ bookedForBatchId }) => bookedForBatchId === batch.id) ?? items[0];
  // A shelf that was counted, or already put right by hand, would be corrected twice.
  const isSettled =
    items.some(({ lastCountId }) => lastCountId !== null) ||
    availableOf(batch, items) === availableOf({ ...batch, quantity }, []);
  return items.flatMap((item) => {
    const level = item.stockLevel + quantity - batch.quantity;
    const next = {
      stockLevel:
        item === booked && !isSettled && level >= Math.min(item.stockLevel, 0) ? level : item.stockLevel,
      unitCostCents:
        priceCents !== batch.priceCents && [batch.priceCents, 0].includes(item.unitCostCents)
          ? priceCents
          : item.unitCostCents,
      supplier:
        sellerName !== batch.sellerName && [batch.sellerName, ''].includes(item.supplier)
          ? sellerName
          : item.supplier,
    };
    const isChanged = Object.entries(next).some(([field, value]) => Reflect.get(item, field) !== value);
    return isChanged ? [{ item, next }] : [];
  });
}

/** Goes by what the edit really changed, so one correction made on two tablets moves the stock once. */
export async function correctInventory(
  tx: CommandTransaction,
  batch: Batch,
  corrected: Copied,
): Promise<void> {
  for (const { item, next } of itemCorrectionsFor(batch, corrected, await itemsOfBatch(tx, batch))) {
    const edited = { ...item, ...next, stockLevel: item.stockLevel, updatedAt: tx.at };
    const delta = next.stockLevel - item.stockLevel;
    const notes = `Batch quantity corrected from ${formatCount(batch.quantity)} to ${formatCount(corrected.quantity)}`;
    if (delta === 0) tx.put('inventoryItems', edited);
    else await moveStock(tx, edited, { delta, reason: 'adjustment', notes });
  }
}
