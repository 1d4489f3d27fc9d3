import { useCallback, useState } from 'react';
import { isLive, type RowSource } from '#shared-types/commands/row-source.ts';
import { isStoreOrder, type StoreOrder } from '#shared-types/orders/order.ts';
import { isDueForPacking } from '#shared-types/packing/packing-status.ts';
import { isInShare } from '#shared-types/packing/shares.ts';
import { useLookup } from '../../data/use-lookup.ts';
import { useSettings } from '../../data/use-settings.ts';
import { useTable } from '../../data/use-table.ts';
import { useLoadedShelf } from '../../domain-ui/packing/shelf.ts';

export interface OrdersToPack {
  all: StoreOrder[];
  /** How many of them are in this device's share. */
  inShare: number;
}

/** The queue that To pack counts. Undefined while it loads. */
export function useOrdersToPack(): OrdersToPack | undefined {
  const shelf = useLoadedShelf();
  const orders = useTable('orders');
  const { completedStatuses } = useSettings();
  const answer = useLookup(
    useCallback(
      async (rows: RowSource) => {
        if (!shelf || !orders) return undefined;
        const all: StoreOrder[] = [];
        for (const order of orders.rows) {
          if (!isStoreOrder(order) || !isDueForPacking(order.store.status, completedStatuses)) continue;
          const allocations = (await rows.findBy('allocations', 'orderId', order.id)).filter(isLive);
          if (shelf.progressOf(order, allocations).missing > 0) all.push(order);
        }
        return { all, inShare: all.filter(({ store }) => isInShare(store, shelf.share)).length };
      },
      [shelf, orders, completedStatuses],
    ),
  );
  // The last answer stays up while the next is worked out.
  const [last, setLast] = useState(answer);
  if (answer && answer !== last) setLast(answer);
  return last;
}
