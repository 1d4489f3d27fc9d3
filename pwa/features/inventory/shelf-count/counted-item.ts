import { stockCount } from '#shared-types/inventory/count-stock.ts';
import { naturalOrder } from '#shared-types/search/natural-order.ts';
import { asWhole, orNaN } from '#shared-types/values/typed-number.ts';
import type { StockEntry } from '../use-stock-entries.ts';
import type { Tally } from './use-count-draft.ts';

export interface CountedItem extends Tally {
  entry: StockEntry;
  /** Undefined if what was typed is no number of vials. */
  found: number | undefined;
}

export function vialsIn(typed: string): number | undefined {
  return stockCount.shape.counted.safeParse(orNaN(() => asWhole(typed))).data;
}

/** "BPC-157 10mg BPC010K7M2" */
export function nameOf({ product, item }: StockEntry): string {
  return `${product} ${item.batchNumber}`.trim();
}

/** What has happened to the record since the item was counted here, if anything has. */
export function overtakenBy({ item }: StockEntry, tally: Tally): 'count' | 'move' | undefined {
  if (item.lastCountId !== tally.seenCountId) return 'count';
  return item.stockLevel === tally.seenLevel ? undefined : 'move';
}

/** "+2", "−3" */
export function signed(difference: number): string {
  return difference > 0 ? `+${difference}` : `−${-difference}`;
}

/** Items with no location come last. Within a shelf they keep their order. */
export function inShelfOrder(entries: StockEntry[]): StockEntry[] {
  return entries.toSorted(
    ({ item: a }, { item: b }) =>
      Number(a.location === '') - Number(b.location === '') ||
      naturalOrder(a.location.toLowerCase(), b.location.toLowerCase()),
  );
}
