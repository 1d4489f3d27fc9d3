import { z } from 'zod';
import { batchesWithCode, codeKeyOf } from '../batches/batch-code.ts';
import { restorePeptideIfDeleted } from '../commands/tombstones.ts';
import { findLive, mustBeNew, mustGet, type CommandTransaction } from '../commands/transaction.ts';
import { rowId, wholeNumber } from '../values/fields.ts';
import { withDefaults } from '../values/objects.ts';
import { formatCount } from '../values/words.ts';
import { inventoryItemFields, type InventoryItem } from './inventory-item.ts';
import { bookMovement, hasMissedCount, recountNotice } from './move-stock.ts';

export const OPENING_STOCK = 'Opening stock';
export const INVENTORY_DEFAULTS = { stockLevel: 0, minStockLevel: 10, maxStockLevel: 1000, unitCostCents: 0 };
const NO_TEXT = { batchNumber: '', supplier: '', location: '', notes: '' };

export const newItemInput = z.object({
  ...inventoryItemFields.partial().shape,
  id: rowId,
  peptideId: rowId,
  stockLevel: wholeNumber('Stock level', 0).optional(),
});

export async function addInventoryItem(
  tx: CommandTransaction,
  input: z.output<typeof newItemInput>,
  bookedForBatchId: string | null = null,
): Promise<void> {
  await mustBeNew(tx, 'inventoryItems', input.id);
  await restorePeptideIfDeleted(tx, await mustGet(tx, 'peptides', input.peptideId));
  const { stockLevel, ...fields } = withDefaults({ ...INVENTORY_DEFAULTS, ...NO_TEXT }, input);
  const { batchNumber } = fields;
  await askIfBatchHasItem(tx, batchNumber);
  await askIfBatchIsOtherProduct(tx, batchNumber, input.peptideId);
  const item = tx.create('inventoryItems', {
    ...fields,
    batchKey: codeKeyOf(batchNumber),
    bookedForBatchId,
    stockLevel: 0,
    movementCount: 0,
    lastCountId: null,
    lastCountedAt: null,
    lastRestockDate: null,
    updatedAt: tx.at,
  });
  askIfLimitsCross(tx, item);
  if (stockLevel) bookMovement(tx, item, { delta: stockLevel, reason: 'purchase', notes: OPENING_STOCK });
}

export function askIfLimitsCross(
  tx: CommandTransaction,
  { minStockLevel, maxStockLevel }: InventoryItem,
): void {
  if (minStockLevel > maxStockLevel)
    tx.ask(
      `The minimum stock, ${formatCount(minStockLevel)}, is above the maximum, ${formatCount(maxStockLevel)}.`,
    );
}

export async function askIfBatchHasItem(tx: CommandTransaction, batchNumber: string): Promise<void> {
  if (batchNumber === '') return;
  const items = await findLive(tx, 'inventoryItems', 'batchKey', codeKeyOf(batchNumber));
  const [first] = items;
  if (!first) return;
  tx.ask(`Batch ${batchNumber} already has an inventory item. The stock of both will count as the batch's.`);
  if (hasMissedCount(tx, items))
    tx.flag(await recountNotice(tx, first, 'its batch was booked in on two devices'));
}

/** The code alone ties an item to a batch, so a slip here would take one product's orders from another's stock. */
export async function askIfBatchIsOtherProduct(
  tx: CommandTransaction,
  batchNumber: string,
  peptideId: string,
): Promise<void> {
  const [batch] = await batchesWithCode(tx, batchNumber);
  if (batch && batch.peptideId !== peptideId)
    tx.ask(`Batch ${batch.batchCode} is of another product. Its orders would take from this stock.`);
}
