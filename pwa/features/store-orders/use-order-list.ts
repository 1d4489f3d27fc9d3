import { useDeferredValue, useMemo } from 'react';
import type { StoreOrder } from '#shared-types/orders/order.ts';
import { storeOrderSearchText } from '#shared-types/search/order-text.ts';
import { useSearch } from '../../data/use-search.ts';
import { newestFirst, useAllStoreOrders, type StoreOrders } from '../../data/use-store-orders.ts';
import type { Shelf } from '../../domain-ui/packing/shelf.ts';
import type { OwnQueue } from './use-own-queue.ts';

export interface OrderFilter {
  view: 'all' | 'to-pack';
  search: string;
  /** Kept as those left out, so that a status new to the store shows by itself. They never hide work from To pack. */
  hiddenStatuses: string[];
  /** The orders of one pick list. They stay in To pack once packed, so that their slips can be printed together. */
  chosenIds: string[];
}

export interface OrderList extends StoreOrders {
  shown: StoreOrder[];
}

/** The orders in the chosen view that the filter and the search let through. */
export function useOrderList(
  shelf: Shelf | undefined,
  queue: OwnQueue | undefined,
  { view, hiddenStatuses, search: typed }: OrderFilter,
): OrderList | undefined {
  const search = useSearch(useDeferredValue(typed), shelf?.catalogue);
  const all = useAllStoreOrders(view === 'all');
  const source = view === 'all' ? all : queue;

  return useMemo(() => {
    if (!source || !queue) return undefined;
    const { chosen, inShare, held, needsVials } = queue;
    const justPacked = held && !needsVials(held) ? [held] : [];
    const inView =
      source === queue
        ? [...new Set([...chosen, ...inShare, ...justPacked])].sort((a, b) => newestFirst(b, a))
        : source.orders.filter(({ store }) => !hiddenStatuses.includes(store.status));

    const { matches, batchIds, slipOrderId } = search;
    const isFound = (order: StoreOrder): boolean =>
      order.id === slipOrderId ||
      matches(storeOrderSearchText(order)) ||
      (batchIds.length > 0 && source.allocationsOf(order).some(({ batchId }) => batchIds.includes(batchId)));
    return { ...source, shown: search.isEmpty ? inView : inView.filter(isFound) };
  }, [source, queue, hiddenStatuses, search]);
}
