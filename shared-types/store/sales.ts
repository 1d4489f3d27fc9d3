import type { Order } from '../orders/order.ts';
import { groupBy } from '../values/group-by.ts';
import type { StoreDetails } from './store-order.ts';

type Sold = Pick<Order, 'store'>;

export interface Sales {
  /** The currency of the most orders. Money in any other is left out, never added. */
  currency: string;
  /** How many orders the money figures cover. */
  count: number;
  totalCents: number;
  averageCents: number;
  /** Over every order, whatever its currency. */
  averageItems: number;
  /** How many orders are in other currencies. */
  leftOut: number;
}

/** The figures of the store orders that count as completed. Manual orders have no money, and are passed over. */
export function salesOf(orders: readonly Sold[], completedStatuses: readonly string[]): Sales {
  return totalsOf(orders.filter(({ store }) => store && completedStatuses.includes(store.status)));
}

/** The figures of store orders of any status. */
export function totalsOf(orders: readonly Sold[]): Sales {
  const all = orders.map(({ store }) => store).filter((store) => store !== null);
  const [currency, main] = [...groupBy(all, (store) => store.currency)].sort(
    ([codeA, a], [codeB, b]) => b.length - a.length || codeA.localeCompare(codeB),
  )[0] ?? ['USD', []];
  const totalCents = main.reduce((sum, store) => sum + store.totalCents, 0);
  return {
    currency,
    count: main.length,
    totalCents,
    averageCents: Math.round(totalCents / (main.length || 1)),
    averageItems: all.reduce((sum, store) => sum + itemCountOf(store), 0) / (all.length || 1),
    leftOut: all.length - main.length,
  };
}

export function itemCountOf({ lines }: Pick<StoreDetails, 'lines'>): number {
  return lines.reduce((sum, line) => sum + line.quantity, 0);
}
