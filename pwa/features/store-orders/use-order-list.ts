import { useDeferredValue, useMemo } from 'react';
import { isStoreOrder, type StoreOrder } from '#shared-types/orders/order.ts';
import type { Allocation } from '#shared-types/packing/allocation.ts';
import { calledOffAs, isDueForPacking, isUnpaid } from '#shared-types/packing/packing-status.ts';
import { isInShare } from '#shared-types/packing/shares.ts';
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
  /** The orders of one pick list. They stay in To pack once packed, so that their slips can be printed together. */
  chosenIds: string[];
}

export interface OrderList {
  /** Newest first. */
  all: StoreOrder[];
  /** Oldest first, whatever the view, the filter and the search. */
  toPack: StoreOrder[];
  /** Those of them that are in this device's share. */
  inShare: StoreOrder[];
  /** Oldest first, without any that must no longer be sent, or that wait in another share. */
  chosen: StoreOrder[];
  needsVials(order: StoreOrder): boolean;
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
  { view, hiddenStatuses, chosenIds, search: typed }: OrderFilter,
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
    const inShare = new Set([...toPack].filter(({ store }) => isInShare(store, shelf.share)));
    const ids = new Set(chosenIds);
    const mayBeSent = ({ store }: StoreOrder): boolean =>
      !calledOffAs(store.status) && !isUnpaid(store.status);
    const isInHand = (order: StoreOrder): boolean =>
      toPack.has(order) ? inShare.has(order) : allocationsOf(order).length > 0;
    const chosen = new Set(
      ids.size === 0
        ? []
        : all.filter((order) => ids.has(order.id) && mayBeSent(order) && isInHand(order)).reverse(),
    );
    const inView =
      view === 'all'
        ? all.filter(({ store }) => !hiddenStatuses.includes(store.status))
        : [...new Set([...chosen, ...inShare, ...all.filter(({ id }) => id === heldId)])].sort(oldestFirst);

    const { matches, batchIds, slipToken } = search;
    const slipOrderId = orderIdOfSlip(orders, slipToken);
    const isFound = (order: StoreOrder): boolean =>
      order.id === slipOrderId ||
      matches(storeOrderSearchText(order)) ||
      (batchIds.length > 0 && allocationsOf(order).some(({ batchId }) => batchIds.includes(batchId)));
    return {
      all,
      toPack: [...toPack],
      inShare: [...inShare],
      chosen: [...chosen],
      needsVials: (order) => toPack.has(order),
      shown: search.isEmpty ? inView : inView.filter(isFound),
      allocationsOf,
      isUnsynced: (order) => allocationsOf(order).some(({ id }) => allocations.isUnsynced(id)),
    };
  }, [
    shelf,
    orders,
    all,
    allocations,
    byOrder,
    view,
    hiddenStatuses,
    chosenIds,
    search,
    completedStatuses,
    heldId,
  ]);
}

/** The chosen orders come before the rest of the share. It goes on from `last`, so that one which was passed over does not keep coming back. */
export function nextToPack(
  { chosen, inShare, needsVials }: OrderList,
  last?: StoreOrder,
): StoreOrder | undefined {
  // When the last chosen order is packed, their slips are the next thing.
  const queue = chosen.some((order) => order === last || needsVials(order))
    ? chosen.filter(needsVials)
    : inShare;
  return queue.find((order) => last && newestFirst(order, last) < 0) ?? queue[0];
}

function oldestFirst(a: StoreOrder, b: StoreOrder): number {
  return newestFirst(b, a);
}

function newestFirst({ store: a }: StoreOrder, { store: b }: StoreOrder): number {
  if (a.placedAt === b.placedAt) return b.id - a.id;
  return a.placedAt < b.placedAt ? 1 : -1;
}
