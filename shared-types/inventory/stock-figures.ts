import type { Batch } from '../batches/batch.ts';
import type { Verdict } from '../batches/verdict.ts';
import { stockStatus, type InventoryItem } from './inventory-item.ts';

interface BatchOnShelf {
  batch: Pick<Batch, 'peptideId'>;
  verdict: Verdict;
  available: number;
}

/**
 * The items at or below their minimum, the latest to move first. Every batch ends at zero, so an empty item counts
 * only while its product has no batch to sell, and then only the last to run out.
 */
export function runningLow(
  items: readonly InventoryItem[],
  batches: readonly BatchOnShelf[],
): InventoryItem[] {
  const accountedFor = new Set(
    batches
      .filter(({ verdict, available }) => verdict === 'verified' && available > 0)
      .map(({ batch }) => batch.peptideId),
  );
  const low: InventoryItem[] = [];
  for (const item of items.toSorted((a, b) => (a.updatedAt + a.id < b.updatedAt + b.id ? 1 : -1))) {
    const status = stockStatus(item);
    if (status === 'low-stock') low.push(item);
    if (status !== 'out-of-stock' || accountedFor.has(item.peptideId)) continue;
    accountedFor.add(item.peptideId);
    low.push(item);
  }
  return low;
}

/** A level below zero is a gap in the records, not a debt, so it is worth nothing. */
export function stockValueCents({ stockLevel, unitCostCents }: InventoryItem): number {
  return Math.max(0, stockLevel) * unitCostCents;
}
