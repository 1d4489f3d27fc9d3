import { z } from 'zod';
import { codeKeyOf } from '../batches/batch-code.ts';
import { defineCommand } from '../commands/command.ts';
import { editInput, mergeEdit } from '../commands/edit.ts';
import { isLive } from '../commands/row-source.ts';
import { mustGet, mustGetEvenDeleted, type CommandStore } from '../commands/store.ts';
import { restoreRow } from '../commands/tombstones.ts';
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
  run: (store, input) => addInventoryItem(store, input),
});

export const editInventoryItem = defineCommand({
  name: 'inventory.edit',
  title: 'Edit an inventory item',
  input: editInput(inventoryItemFields).extend({ count: stockCount.optional() }),
  async run(store, edit) {
    const item = await (edit.count
      ? getItemAlive(store, edit.id)
      : mustGet(store, 'inventoryItems', edit.id));
    const title = await itemTitle(store, item);
    const target = {
      table: 'inventoryItems',
      title,
      labels: INVENTORY_LABELS,
      commands: 'inventory',
    } as const;

    let edited = { ...mergeEdit(store, item, edit, target), updatedAt: store.at };
    if (codeKeyOf(edited.batchNumber) !== item.batchKey) {
      await askIfBatchHasItem(store, edited.batchNumber);
      await askIfBatchIsOtherProduct(store, edited.batchNumber, item.peptideId);
      edited = { ...edited, batchKey: codeKeyOf(edited.batchNumber), bookedForBatchId: null };
    }
    if (edited.minStockLevel !== item.minStockLevel || edited.maxStockLevel !== item.maxStockLevel)
      askIfLimitsCross(store, edited);
    store.put('inventoryItems', edited);
    if (edit.count) await countStock(store, edited, edit.count);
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
  async run(store, { id, quantity, reason, notes }) {
    await moveStock(store, await getItemAlive(store, id), { delta: quantity, reason, notes });
  },
});

export const removeStock = defineCommand({
  name: 'inventory.removeStock',
  title: 'Remove stock',
  input: z.object({ ...stockChange, reason: oneOf('Reason', REMOVE_REASONS) }),
  async run(store, { id, quantity, reason, notes }) {
    const item = await getItemAlive(store, id);
    if (quantity > item.stockLevel) {
      const message = `${await itemTitle(store, item)}: taking ${quantity}, with only ${item.stockLevel} in stock.`;
      warnOfOverselling(store, 'inventoryItems', id, message);
    }
    await moveStock(store, item, { delta: -quantity, reason, notes });
  },
});

export const deleteInventoryItem = defineCommand({
  name: 'inventory.delete',
  title: 'Delete an inventory item',
  input: z.object({ id: rowId }),
  async run(store, { id }) {
    await deleteItem(store, await mustGet(store, 'inventoryItems', id));
  },
});

export const restoreInventoryItem = defineCommand({
  name: 'inventory.restore',
  title: 'Restore an inventory item',
  input: z.object({ id: rowId }),
  async run(store, { id }) {
    await restoreRow(store, 'inventoryItems', await mustGetEvenDeleted(store, 'inventoryItems', id));
  },
});

/** Vials were moved or counted on the shelf, so an item that was deleted meanwhile comes back to record it. */
async function getItemAlive(store: CommandStore, id: string): Promise<InventoryItem> {
  const item = await mustGet(store, 'inventoryItems', id);
  if (isLive(item)) return item;
  const cause = { title: await itemTitle(store, item), because: 'its stock changed' };
  return restoreRow(store, 'inventoryItems', item, cause);
}

export const inventoryCommands = [
  createInventoryItem,
  editInventoryItem,
  addStock,
  removeStock,
  deleteInventoryItem,
  restoreInventoryItem,
];
