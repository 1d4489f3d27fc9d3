import { z } from 'zod';
import { codeKeyOf } from '../batches/batch-code.ts';
import { defineCommand } from '../commands/command.ts';
import { changesOnly, editInput, mergeEdit } from '../commands/edit.ts';
import { isLive } from '../commands/row-source.ts';
import { restoreRow } from '../commands/tombstones.ts';
import { mustGet, mustGetEvenDeleted, type CommandTransaction } from '../commands/transaction.ts';
import { oneOf, rowId, text, vialCount } from '../values/fields.ts';
import {
  addInventoryItem,
  askIfBatchHasItem,
  askIfBatchIsOtherProduct,
  askIfLimitsCross,
  newItemInput,
} from './add-item.ts';
import { countStock, stockCount } from './count-stock.ts';
import { deleteItem } from './delete-item.ts';
import {
  ADD_REASONS,
  INVENTORY_LABELS,
  inventoryItemFields,
  REMOVE_REASONS,
  type InventoryItem,
} from './inventory-item.ts';
import { itemTitle, moveStock } from './move-stock.ts';
import { warnOfOverselling } from './oversold.ts';

export const createInventoryItem = defineCommand({
  name: 'inventory.create',
  title: 'Add an inventory item',
  input: newItemInput,
  run: (tx, input) => addInventoryItem(tx, input),
});

export const editInventoryItem = defineCommand({
  name: 'inventory.edit',
  title: 'Edit an inventory item',
  input: editInput(inventoryItemFields).extend({ count: stockCount.optional() }),
  allowsPacker: ({ changes }) => changesOnly(changes, 'location'),
  async run(tx, edit) {
    const item = await (edit.count ? getOrRestoreItem(tx, edit.id) : mustGet(tx, 'inventoryItems', edit.id));
    const title = await itemTitle(tx, item);
    const target = { table: 'inventoryItems', title, labels: INVENTORY_LABELS } as const;

    let edited = { ...mergeEdit(tx, item, edit, target), updatedAt: tx.at };
    if (codeKeyOf(edited.batchNumber) !== item.batchKey) {
      await askIfBatchHasItem(tx, edited.batchNumber);
      await askIfBatchIsOtherProduct(tx, edited.batchNumber, item.peptideId);
      edited = { ...edited, batchKey: codeKeyOf(edited.batchNumber), bookedForBatchId: null };
    }
    if (edited.minStockLevel !== item.minStockLevel || edited.maxStockLevel !== item.maxStockLevel)
      askIfLimitsCross(tx, edited);
    tx.put('inventoryItems', edited);
    if (edit.count) await countStock(tx, edited, edit.count);
  },
});

const stockChange = {
  id: rowId,
  quantity: vialCount,
  notes: text('Notes', 2000).default(''),
};

export const addStock = defineCommand({
  name: 'inventory.addStock',
  title: 'Add stock',
  input: z.object({ ...stockChange, reason: oneOf('Reason', ADD_REASONS) }),
  allowsPacker: () => true,
  async run(tx, { id, quantity, reason, notes }) {
    await moveStock(tx, await getOrRestoreItem(tx, id), { delta: quantity, reason, notes });
  },
});

export const removeStock = defineCommand({
  name: 'inventory.removeStock',
  title: 'Remove stock',
  input: z.object({ ...stockChange, reason: oneOf('Reason', REMOVE_REASONS) }),
  allowsPacker: () => true,
  async run(tx, { id, quantity, reason, notes }) {
    const item = await getOrRestoreItem(tx, id);
    if (quantity > item.stockLevel) {
      const message = `${await itemTitle(tx, item)}: taking ${quantity}, with only ${item.stockLevel} in stock.`;
      warnOfOverselling(tx, 'inventoryItems', id, message);
    }
    await moveStock(tx, item, { delta: -quantity, reason, notes });
  },
});

export const deleteInventoryItem = defineCommand({
  name: 'inventory.delete',
  title: 'Delete an inventory item',
  input: z.object({ id: rowId }),
  async run(tx, { id }) {
    await deleteItem(tx, await mustGet(tx, 'inventoryItems', id));
  },
});

export const restoreInventoryItem = defineCommand({
  name: 'inventory.restore',
  title: 'Restore an inventory item',
  input: z.object({ id: rowId }),
  async run(tx, { id }) {
    await restoreRow(tx, 'inventoryItems', await mustGetEvenDeleted(tx, 'inventoryItems', id));
  },
});

/** Vials were moved or counted on the shelf, so an item that was deleted meanwhile comes back to record it. */
async function getOrRestoreItem(tx: CommandTransaction, id: string): Promise<InventoryItem> {
  const item = await mustGet(tx, 'inventoryItems', id);
  if (isLive(item)) return item;
  const cause = { title: await itemTitle(tx, item), because: 'its stock changed' };
  return restoreRow(tx, 'inventoryItems', item, cause);
}

export const inventoryCommands = [
  createInventoryItem,
  editInventoryItem,
  addStock,
  removeStock,
  deleteInventoryItem,
  restoreInventoryItem,
];
