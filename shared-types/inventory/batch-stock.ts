import { codeKeyOf } from '../batches/batch-code.ts';
import type { Batch } from '../batches/batch.ts';
import type { RowSource } from '../commands/row-source.ts';
import { findLive } from '../commands/transaction.ts';
import { naturalOrder } from '../search/natural-order.ts';
import type { InventoryItem } from './inventory-item.ts';

export function belongsTo(item: InventoryItem, batch: Batch): boolean {
  return item.batchKey === codeKeyOf(batch.batchCode) && (item.bookedForBatchId ?? batch.id) === batch.id;
}

export async function itemsOfBatch(source: RowSource, batch: Batch): Promise<InventoryItem[]> {
  const items = await findLive(source, 'inventoryItems', 'batchKey', codeKeyOf(batch.batchCode));
  return items.filter((item) => belongsTo(item, batch));
}

export function withCustomers({ packedQuantity, returnedQuantity }: Batch): number {
  return packedQuantity - returnedQuantity;
}

/**
 * The stock of the batch's items or, if it has none, its quantity less what was packed and is not back on the shelf.
 * The library asks the same in SQL, in `find-lots.ts`.
 */
export function availableOf(batch: Batch, items: readonly InventoryItem[]): number {
  if (items.length === 0)
    return batch.quantity - withCustomers(batch) - batch.writtenOffQuantity - batch.unreturnedQuantity;
  return items.reduce((sum, item) => sum + item.stockLevel, 0);
}

/** The locations of those items that hold vials. */
export function shelfOf(items: readonly InventoryItem[]): string {
  const locations = items.flatMap(({ stockLevel, location }) => (stockLevel > 0 && location) || []);
  return [...new Set(locations)].sort(naturalOrder).join(', ');
}
