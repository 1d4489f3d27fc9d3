import { hasNoStock, type ProductStock } from '#shared-types/inventory/product-stock.ts';
import type { Reorder } from '#shared-types/inventory/reorder.ts';
import { counted, formatCount } from '#shared-types/values/words.ts';

/** "12 for sale · 50 awaiting approval" */
export function describeStock(stock: ProductStock): string {
  if (hasNoStock(stock)) return 'No stock';
  const { forSale, atLab, unbatched } = stock;
  return [
    forSale > 0 ? `${formatCount(forSale)} for sale` : unbatched === 0 && 'None for sale',
    atLab > 0 && `${formatCount(atLab)} awaiting approval`,
    unbatched > 0 && `${formatCount(unbatched)} with no batch`,
  ]
    .filter(Boolean)
    .join(' · ');
}

export function describePace({ packed, inDays }: Reorder): string {
  return `${formatCount(packed)} packed in ${inDays} days`;
}

export function describeDaysLeft({ stock, daysLeft }: Reorder): string {
  if (hasNoStock(stock)) return 'Order now';
  return daysLeft === 0 ? 'Under a day left' : `${counted(daysLeft, 'day')} left`;
}
