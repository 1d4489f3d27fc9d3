import { codeKeyOf } from '../batches/batch-code.ts';
import type { Batch } from '../batches/batch.ts';
import type { RowSource } from '../commands/row-source.ts';
import { findLive } from '../commands/transaction.ts';
import type { InventoryItem } from './inventory-item.ts';

export function belongsTo(item: InventoryItem, batch: Batch): boolean {
  return item.batchKey === codeKeyOf(batch.batchCode) && (item.bookedForBatchId ?? batch.id) === batch.id;
}

export async function itemsOfBatch(source: RowSource, batch: Batch): Promise<InventoryItem[]> {
  const items = await findLive(source, 'inventoryItems', 'batchKey', codeKeyOf(batch.batchCode));
  return items.filter((item) => belongsTo(item, batch));
}

/** The stock of the batch's items or, if it has none, its quantity less what was packed and has not come back. */
export function availableOf(batch: Batch, items: readonly InventoryItem[]): number {
  if (items.length === 0) return batch.quantity - batch.packedQuantity - batch.unreturnedQuantity;
  return items.reduce((sum, item) => sum + item.stockLevel, 0);
}
