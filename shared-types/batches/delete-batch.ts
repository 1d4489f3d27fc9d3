import { z } from 'zod';
import { defineCommand } from '../commands/command.ts';
import { Refusal } from '../commands/refusal.ts';
import { isLive } from '../commands/row-source.ts';
import { mustGet, mustGetEvenDeleted, type CommandStore } from '../commands/store.ts';
import { deleteRow, restoreRow } from '../commands/tombstones.ts';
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
  async run(store, { id, withInventory }) {
    const batch = await mustGet(store, 'batches', id);
    if (!isLive(batch)) return;
    const refuse = (reason: string): Refusal =>
      new Refusal('in_use', `Batch ${batch.batchCode} cannot be deleted: ${reason}`);
    if (batch.packedQuantity + batch.unreturnedQuantity > 0) throw refuse('it has been packed into orders');
    if ((await store.findBy('recalls', 'batchId', id)).length > 0) throw refuse('it has been recalled');
    deleteRow(store, 'batches', batch);
    if (withInventory) for (const item of await itemsOfBatch(store, batch)) await deleteItem(store, item);
  },
});

export const restoreBatch = defineCommand({
  name: 'batches.restore',
  title: 'Restore a batch',
  input: z.object({ id: rowId }),
  async run(store, { id }) {
    await bringBack(store, await mustGetEvenDeleted(store, 'batches', id));
  },
});

/** For work that reached a deleted batch: its vials are out there, so their labels must go on answering. */
export async function getBatchAlive(store: CommandStore, id: string, because: string): Promise<Batch> {
  return bringBack(store, await mustGet(store, 'batches', id), because);
}

async function bringBack(store: CommandStore, batch: Batch, because?: string): Promise<Batch> {
  if (isLive(batch)) return batch;
  const cause = because === undefined ? undefined : { title: `Batch ${batch.batchCode}`, because };
  const restored = await restoreRow(store, 'batches', batch, cause);
  // The items that went with it come back with it.
  for (const item of await store.findBy('inventoryItems', 'batchKey', codeKeyOf(batch.batchCode)))
    if (item.deletedAt === batch.deletedAt && belongsTo(item, batch))
      await restoreRow(store, 'inventoryItems', item);
  if (await sharesItsCode(store, batch)) flagSharedCode(store, batch);
  return restored;
}
