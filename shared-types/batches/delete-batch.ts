import { z } from 'zod';
import { defineCommand } from '../commands/command.ts';
import { Refusal } from '../commands/refusal.ts';
import { isLive } from '../commands/row-source.ts';
import { deleteRow, restoreRow } from '../commands/tombstones.ts';
import { mustGet, mustGetEvenDeleted, type CommandTransaction } from '../commands/transaction.ts';
import { belongsTo, itemsOfBatch } from '../inventory/batch-stock.ts';
import { deleteItem } from '../inventory/delete-item.ts';
import { rowId } from '../values/fields.ts';
import { codeKeyOf, sharesItsCode } from './batch-code.ts';
import type { Batch } from './batch.ts';
import { flagSharedCode } from './code-claims.ts';

export const deleteBatch = defineCommand({
  name: 'batches.delete',
  title: 'Delete a batch',
  input: z.object({ id: rowId, withInventory: z.boolean().optional() }),
  async run(tx, { id, withInventory }) {
    const batch = await mustGet(tx, 'batches', id);
    if (!isLive(batch)) return;
    const refuse = (reason: string): Refusal =>
      new Refusal('in_use', `Batch ${batch.batchCode} cannot be deleted: ${reason}`);
    if (batch.packedQuantity + batch.unreturnedQuantity > 0) throw refuse('it has been packed into orders');
    if ((await tx.findBy('recalls', 'batchId', id)).length > 0) throw refuse('it has been recalled');
    deleteRow(tx, 'batches', batch);
    if (withInventory) for (const item of await itemsOfBatch(tx, batch)) await deleteItem(tx, item);
  },
});

export const restoreBatch = defineCommand({
  name: 'batches.restore',
  title: 'Restore a batch',
  input: z.object({ id: rowId }),
  async run(tx, { id }) {
    await bringBack(tx, await mustGetEvenDeleted(tx, 'batches', id));
  },
});

/** For work that reached a deleted batch: its vials are out there, so their labels must go on answering. */
export async function getOrRestoreBatch(tx: CommandTransaction, id: string, because: string): Promise<Batch> {
  return bringBack(tx, await mustGet(tx, 'batches', id), because);
}

async function bringBack(tx: CommandTransaction, batch: Batch, because?: string): Promise<Batch> {
  if (isLive(batch)) return batch;
  const cause = because === undefined ? undefined : { title: `Batch ${batch.batchCode}`, because };
  const restored = await restoreRow(tx, 'batches', batch, cause);
  // The items that went with it come back with it.
  for (const item of await tx.findBy('inventoryItems', 'batchKey', codeKeyOf(batch.batchCode)))
    if (item.deletedAt === batch.deletedAt && belongsTo(item, batch))
      await restoreRow(tx, 'inventoryItems', item);
  if (await sharesItsCode(tx, batch)) flagSharedCode(tx, batch);
  return restored;
}
