import { clearItem } from '../attention/state-items.ts';
import { deleteRow } from '../commands/tombstones.ts';
import type { CommandTransaction } from '../commands/transaction.ts';
import type { InventoryItem } from './inventory-item.ts';

export async function deleteItem(tx: CommandTransaction, item: InventoryItem): Promise<void> {
  deleteRow(tx, 'inventoryItems', item);
  await clearItem(tx, item.id, 'recount');
}
