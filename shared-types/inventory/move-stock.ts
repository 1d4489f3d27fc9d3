import type { Notice } from '../attention/attention-item.ts';
import { stampOf } from '../commands/stamps.ts';
import type { CommandTransaction } from '../commands/transaction.ts';
import { productName } from '../peptides/peptide.ts';
import type { InventoryItem, MovementReason } from './inventory-item.ts';

export interface Move {
  delta: number;
  reason: MovementReason;
  notes?: string;
  allocationId?: string;
}

/** The only way that a stock level changes. */
export function bookMovement(tx: CommandTransaction, item: InventoryItem, move: Move): InventoryItem {
  const sequence = item.movementCount + 1;
  tx.create('movements', {
    id: tx.nextId(),
    itemId: item.id,
    sequence,
    delta: move.delta,
    previousStock: item.stockLevel,
    reason: move.reason,
    notes: move.notes ?? '',
    allocationId: move.allocationId ?? null,
    madeBy: tx.madeBy,
  });
  const isRestock = move.reason === 'restock' || move.reason === 'purchase';
  const moved = {
    ...item,
    stockLevel: item.stockLevel + move.delta,
    movementCount: sequence,
    lastRestockDate: isRestock ? tx.at : item.lastRestockDate,
    updatedAt: tx.at,
  };
  tx.put('inventoryItems', moved);
  return moved;
}

/** Whether one of these items was counted, or booked in, without the author's knowledge. */
export function hasMissedCount(tx: CommandTransaction, items: InventoryItem[]): boolean {
  const stamps = Object.fromEntries(items.map(({ id, lastCountId }) => [id, stampOf(lastCountId ?? id)]));
  return tx.crossed(stamps).length > 0 && tx.isStamped;
}

/** Books a movement. If it crossed a count unseen, nobody knows whether the count included it. */
export async function moveStock(
  tx: CommandTransaction,
  item: InventoryItem,
  move: Move,
): Promise<InventoryItem> {
  if (hasMissedCount(tx, [item])) {
    tx.flag(await recountNotice(tx, item, 'stock moved on one device while it was counted on another'));
  }
  return bookMovement(tx, item, move);
}

export async function recountNotice(
  tx: CommandTransaction,
  item: InventoryItem,
  cause: string,
): Promise<Notice> {
  const message = `${await itemTitle(tx, item)}: ${cause}. Please count it again.`;
  return { kind: 'recount', standsFor: 'recount', table: 'inventoryItems', rowId: item.id, message };
}

/** "Stock of BPC-157 10mg (BPC010K7M2)" */
export async function itemTitle(tx: CommandTransaction, item: InventoryItem): Promise<string> {
  const peptide = await tx.get('peptides', item.peptideId);
  return `Stock of ${peptide ? productName(peptide) : 'a peptide'}${item.batchNumber && ` (${item.batchNumber})`}`;
}
