import { z } from 'zod';
import { clearItem } from '../attention/standing-items.ts';
import type { CommandStore } from '../commands/store.ts';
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
  store: CommandStore,
  item: InventoryItem,
  count: z.output<typeof stockCount>,
): Promise<void> {
  askIfFarOff(store, count);
  if (count.seenCountId !== item.lastCountId) {
    // Two counts of one shelf: applying both would book the same difference twice.
    if (count.counted === item.stockLevel) return;
    const cause = `it was counted on two devices, which left ${item.stockLevel} on record and found ${count.counted}`;
    return store.flag(await recountNotice(store, item, cause));
  }
  if (count.seenLevel !== item.stockLevel) {
    store.flag(
      await recountNotice(
        store,
        item,
        `stock moved elsewhere while it was being counted (${count.counted} found)`,
      ),
    );
  } else await clearItem(store, item.id, 'recount');
  const counted = { ...item, lastCountId: store.nextId() };
  const delta = count.counted - count.seenLevel;
  if (delta === 0) store.put('inventoryItems', counted);
  else bookMovement(store, counted, { delta, reason: 'adjustment', notes: count.reason });
}

/** A digit too many or too few, or a field left empty. */
function askIfFarOff(store: CommandStore, { counted, seenLevel }: z.output<typeof stockCount>): void {
  const [less, more] = [Math.min(counted, seenLevel), Math.max(counted, seenLevel)];
  if (seenLevel > 0 && more >= 10 * Math.max(less, 1))
    store.ask(
      `The record has ${formatCount(seenLevel)} in stock, so a count of ${formatCount(counted)} books ${formatCount(more - less)} vials ${counted > seenLevel ? 'in' : 'out'}.`,
    );
}
