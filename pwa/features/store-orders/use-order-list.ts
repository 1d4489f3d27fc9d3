import { useDeferredValue, useMemo } from 'react';
import { isStoreOrder, type StoreOrder } from '#shared-types/orders/order.ts';
import type { Allocation } from '#shared-types/packing/allocation.ts';
import { isDueForPacking } from '#shared-types/packing/packing-status.ts';
import { storeOrderSearchText } from '#shared-types/search/order-text.ts';
import { TRASH } from '#shared-types/store/store-order.ts';
import { RowGroups } from '../../data/row-groups.ts';
import { orderIdOfSlip, useSearch } from '../../data/use-search.ts';
import { useSettings } from '../../data/use-settings.ts';
import { useSharedIndex } from '../../data/use-shared-index.ts';
import { useTable } from '../../data/use-table.ts';
import type { Shelf } from '../../domain-ui/packing/shelf.ts';

export interface OrderFilter {
  view: 'all' | 'to-pack';
  search: string;
  /** Kept as those left out, so that a status new to the store shows by itself. They never hide work from To pack. */
  hiddenStatuses: string[];
}

export interface OrderList {
  /** Newest first. */
  all: StoreOrder[];
  /** Oldest first, whatever the view, the filter and the search. */
  toPack: StoreOrder[];
  shown: StoreOrder[];
  allocationsOf(order: StoreOrder): Allocation[];
  isUnsynced(order: StoreOrder): boolean;
}

class AllocationsByOrder extends RowGroups<'allocations'> {
  constructor() {
    super(({ orderId }) => orderId);
  }
}

/** `heldId` stays in the To pack view once it is packed, so that it does not vanish under the packer's finger. */
export function useOrderList(
  shelf: Shelf | undefined,
  { view, hiddenStatuses, search: typed }: OrderFilter,
  heldId?: string,
): OrderList | undefined {
  const [orders, allocations] = [useTable('orders'), useTable('allocations')];
  const { completedStatuses } = useSettings();
  const search = useSearch(useDeferredValue(typed), shelf?.catalogue);

  const all = useMemo(
    () =>
      orders?.rows
        .filter(isStoreOrder)
        .filter(({ store }) => store.status !== TRASH)
        .sort(newestFirst),
    [orders],
  );
  const byOrder = useSharedIndex(AllocationsByOrder);

  return useMemo(() => {
    if (!shelf || !all || !allocations) return undefined;
    byOrder.follow(allocations);
    const allocationsOf = (order: StoreOrder): Allocation[] => byOrder.get(order.id);
    const due = all.filter(({ store }) => isDueForPacking(store.status, completedStatuses)).reverse();
    const toPack = new Set(due.filter((order) => shelf.progressOf(order, allocationsOf(order)).missing > 0));
    const inView =
      view === 'all'
        ? all.filter(({ store }) => !hiddenStatuses.includes(store.status))
        : due.filter((order) => toPack.has(order) || order.id === heldId);

    const { matches, batchIds, slipToken } = search;
    const slipOrderId = orderIdOfSlip(orders, slipToken);
    const isFound = (order: StoreOrder): boolean =>
      order.id === slipOrderId ||
      matches(storeOrderSearchText(order)) ||
      (batchIds.length > 0 && allocationsOf(order).some(({ batchId }) => batchIds.includes(batchId)));
    return {
      all,
      toPack: [...toPack],
      shown: search.isEmpty ? inView : inView.filter(isFound),
      allocationsOf,
      isUnsynced: (order) => allocationsOf(order).some(({ id }) => allocations.isUnsynced(id)),
    };
  }, [shelf, orders, all, allocations, byOrder, view, hiddenStatuses, search, completedStatuses, heldId]);
}

export function newestFirst({ store: a }: StoreOrder, { store: b }: StoreOrder): number {
  if (a.placedAt === b.placedAt) return b.id - a.id;
  return a.placedAt < b.placedAt ? 1 : -1;
}
