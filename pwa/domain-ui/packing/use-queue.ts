import { useMemo } from 'react';
import type { StoreOrder } from '#shared-types/orders/order.ts';
import { isDueForPacking } from '#shared-types/packing/packing-status.ts';
import { useSettings } from '../../data/use-settings.ts';
import { useDueStoreOrders, type StoreOrders } from '../../data/use-store-orders.ts';
import type { Shelf } from './shelf.ts';

export interface Queue extends StoreOrders {
  /** The orders that are due and still need vials, oldest first. */
  toPack: StoreOrder[];
}

const NO_IDS: string[] = [];

/** `ids` are of orders to have at hand even once they have left the queue. It must keep its identity. */
export function useQueue(shelf: Shelf | undefined, ids: readonly string[] = NO_IDS): Queue | undefined {
  const due = useDueStoreOrders(ids);
  const { completedStatuses } = useSettings();
  return useMemo(() => {
    if (!shelf || !due) return undefined;
    const needsVials = (order: StoreOrder): boolean =>
      isDueForPacking(order.store.status, completedStatuses) &&
      shelf.progressOf(order, due.allocationsOf(order)).missing > 0;
    return { ...due, toPack: due.orders.filter(needsVials).reverse() };
  }, [shelf, due, completedStatuses]);
}
