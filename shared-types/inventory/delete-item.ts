import { clearItem } from '../attention/standing-items.ts';
import type { CommandStore } from '../commands/store.ts';
import { deleteRow } from '../commands/tombstones.ts';
import type { InventoryItem } from './inventory-item.ts';

export async function deleteItem(store: CommandStore, item: InventoryItem): Promise<void> {
  deleteRow(store, 'inventoryItems', item);
  await clearItem(store, item.id, 'recount');
}
