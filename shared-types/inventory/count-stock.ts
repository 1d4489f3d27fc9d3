import { z } from 'zod';
import { clearItem } from '../attention/state-items.ts';
import type { CommandTransaction } from '../commands/transaction.ts';
import { rowId, text, wholeNumber } from '../values/fields.ts';
import { formatCount } from '../values/words.ts';
import type { InventoryItem } from './inventory-item.ts';
import { bookMovement, recountNotice } from './move-stock.ts';

export const stockCount = z.object({
  counted: wholeNumber('Stock level', 0),
  /** The item's `stockLevel` and `lastCountId` when the form opened. */
  seenLevel: z.int(),
  seenCountId: rowId.nullable(),
  reason: text('Adjustment reason', 2000).default(''),
});

/** A count made by someone who had `shown` in front of them. */
export function countOf(shown: InventoryItem, counted: number, reason = ''): z.output<typeof stockCount> {
  return { counted, seenLevel: shown.stockLevel, seenCountId: shown.lastCountId, reason };
}

/** Books the difference between what was counted and what the counter saw. */
export async function countStock(
  tx: CommandTransaction,
  item: InventoryItem,
  count: z.output<typeof stockCount>,
): Promise<void> {
  askIfFarOff(tx, count);
  const lastCountedAt =
    item.lastCountedAt !== null && item.lastCountedAt > tx.at ? item.lastCountedAt : tx.at;
  if (count.seenCountId !== item.lastCountId) {
    // Two counts of one shelf: applying both would book the same difference twice.
    if (count.counted === item.stockLevel) return tx.put('inventoryItems', { ...item, lastCountedAt });
    const cause = `it was counted on two devices, which left ${item.stockLevel} on record and found ${count.counted}`;
    return tx.flag(await recountNotice(tx, item, cause));
  }
  if (count.seenLevel !== item.stockLevel) {
    tx.flag(
      await recountNotice(
        tx,
        item,
        `stock moved elsewhere while it was being counted (${count.counted} found)`,
      ),
    );
  } else await clearItem(tx, item.id, 'recount');
  const counted = { ...item, lastCountId: tx.nextId(), lastCountedAt };
  const delta = count.counted - count.seenLevel;
  if (delta === 0) tx.put('inventoryItems', counted);
  else bookMovement(tx, counted, { delta, reason: 'adjustment', notes: count.reason });
}

/** A digit too many or too few, or a field left empty. */
function askIfFarOff(tx: CommandTransaction, { counted, seenLevel }: z.output<typeof stockCount>): void {
  const [less, more] = [Math.min(counted, seenLevel), Math.max(counted, seenLevel)];
  if (seenLevel > 0 && more >= 10 * Math.max(less, 1))
    tx.ask(
      `The record has ${formatCount(seenLevel)} in stock, so a count of ${formatCount(counted)} books ${formatCount(more - less)} vials ${counted > seenLevel ? 'in' : 'out'}.`,
    );
}
