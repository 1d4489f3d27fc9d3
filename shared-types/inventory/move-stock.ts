import type { Notice } from '../attention/attention-item.ts';
import { stampOf } from '../commands/stamps.ts';
import type { CommandStore } from '../commands/store.ts';
import { productName } from '../peptides/peptide.ts';
import type { InventoryItem, MovementReason } from './inventory-item.ts';

export interface Move {
  delta: number;
  reason: MovementReason;
  notes?: string;
  allocationId?: string;
}

/** The only way that a stock level changes. */
export function bookMovement(store: CommandStore, item: InventoryItem, move: Move): InventoryItem {
  const sequence = item.movementCount + 1;
  store.create('movements', {
    id: store.nextId(),
    itemId: item.id,
    sequence,
    delta: move.delta,
    previousStock: item.stockLevel,
    reason: move.reason,
    notes: move.notes ?? '',
    allocationId: move.allocationId ?? null,
  });
  const isRestock = move.reason === 'restock' || move.reason === 'purchase';
  const moved = {
    ...item,
    stockLevel: item.stockLevel + move.delta,
    movementCount: sequence,
    lastRestockDate: isRestock ? store.at : item.lastRestockDate,
    updatedAt: store.at,
  };
  store.put('inventoryItems', moved);
  return moved;
}

/** Whether one of these items was counted, or booked in, without the author's knowledge. */
export function hasMissedCount(store: CommandStore, items: InventoryItem[]): boolean {
  const stamps = Object.fromEntries(items.map(({ id, lastCountId }) => [id, stampOf(lastCountId ?? id)]));
  return store.crossed(stamps).length > 0 && store.isStamped;
}

/** Books a movement. If it crossed a count unseen, nobody knows whether the count included it. */
export async function moveStock(
  store: CommandStore,
  item: InventoryItem,
  move: Move,
): Promise<InventoryItem> {
  if (hasMissedCount(store, [item])) {
    store.flag(await recountNotice(store, item, 'stock moved on one device while it was counted on another'));
  }
  return bookMovement(store, item, move);
}

export async function recountNotice(
  store: CommandStore,
  item: InventoryItem,
  cause: string,
): Promise<Notice> {
  const message = `${await itemTitle(store, item)}: ${cause}. Please count it again.`;
  return { kind: 'recount', standsFor: 'recount', table: 'inventoryItems', rowId: item.id, message };
}

/** "Stock of BPC-157 10mg (BPC010K7M2)" */
export async function itemTitle(store: CommandStore, item: InventoryItem): Promise<string> {
  const peptide = await store.get('peptides', item.peptideId);
  return `Stock of ${peptide ? productName(peptide) : 'a peptide'}${item.batchNumber && ` (${item.batchNumber})`}`;
}
