import { stockStatus, type InventoryItem } from './inventory-item.ts';

/** Low or out. */
export function isAtOrBelowMinimum(item: InventoryItem): boolean {
  const status = stockStatus(item);
  return status === 'low-stock' || status === 'out-of-stock';
}

/** A level below zero is a gap in the records, not a debt, so it is worth nothing. */
export function stockValueCents({ stockLevel, unitCostCents }: InventoryItem): number {
  return Math.max(0, stockLevel) * unitCostCents;
}
