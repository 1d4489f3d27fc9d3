import { clearItem } from '../attention/state-items.ts';
import { isLive } from '../commands/row-source.ts';
import type { CommandResult, CommandTransaction } from '../commands/transaction.ts';
import { availableOf } from './batch-stock.ts';

/** One item for each shelf that is short: an inventory item, or a batch that has none. */
export function warnOfOverselling(
  tx: CommandTransaction,
  table: 'inventoryItems' | 'batches',
  rowId: string,
  message: string,
): void {
  tx.warn(message);
  tx.flag({ kind: 'oversold', standsFor: 'oversold', table, rowId, message });
}

/** Clears that item once the shortfall is made up. */
export async function reviewOversold({ tx, before, written }: CommandResult): Promise<void> {
  for (const item of written('inventoryItems').values()) {
    const wasShort = ((await before.get('inventoryItems', item.id))?.stockLevel ?? 0) < 0;
    if (wasShort && (item.stockLevel >= 0 || !isLive(item))) await clearItem(tx, item.id, 'oversold');
  }
  for (const batch of written('batches').values()) {
    const was = await before.get('batches', batch.id);
    if (was && availableOf(was, []) < 0 && availableOf(batch, []) >= 0)
      await clearItem(tx, batch.id, 'oversold');
  }
}
