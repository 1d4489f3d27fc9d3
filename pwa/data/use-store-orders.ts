import { useMemo } from 'react';
import { isStoreOrder, type StoreOrder } from '#shared-types/orders/order.ts';
import type { Allocation } from '#shared-types/packing/allocation.ts';
import { isDueForPacking } from '#shared-types/packing/packing-status.ts';
import { TRASH } from '#shared-types/store/store-order.ts';
import { RowGroups, type TableView } from './row-groups.ts';
import { useLastLoaded } from './use-last-loaded.ts';
import { useSettings } from './use-settings.ts';
import { useSharedIndex } from './use-shared-index.ts';
import { NOTHING_YET, useTable, useTablePart } from './use-table.ts';

/** Store orders, without those that the store has deleted. */
export interface StoreOrders {
  /** Newest first. */
  orders: StoreOrder[];
  allocationsOf(order: StoreOrder): Allocation[];
  isUnsynced(order: StoreOrder): boolean;
}

class AllocationsByOrder extends RowGroups<'allocations'> {
  constructor() {
    super(({ orderId }) => orderId);
  }
}
/** An index follows one table, and a part counts as a table of its own. */
class PartAllocationsByOrder extends AllocationsByOrder {}

/** How many store orders have each status. It loads none of them. */
export function useStoreStatuses(): ReadonlyMap<string, number> | undefined {
  const counts = useTablePart('orders', NOTHING_YET)?.counts;
  return useMemo(
    () => counts && new Map([...counts].filter(([status]) => status !== '' && status !== TRASH)),
    [counts],
  );
}

/** Those that are paid for and not yet sent, and those with these ids. It is as quick in a large shop as in a small one. */
export function useDueStoreOrders(ids: readonly string[]): StoreOrders | undefined {
  const { completedStatuses } = useSettings();
  const statuses = useStoreStatuses();
  const wanted = useMemo(() => {
    const due = [...(statuses?.keys() ?? [])].filter((status) => isDueForPacking(status, completedStatuses));
    return statuses && { storeStatus: due, id: ids };
  }, [statuses, completedStatuses, ids]);
  const table = useTablePart('orders', wanted)?.table;
  const orders = useMemo(() => {
    const isWanted = ({ id, store }: StoreOrder): boolean =>
      isDueForPacking(store.status, completedStatuses) || ids.includes(id);
    return table && listed(table).filter(isWanted);
  }, [table, completedStatuses, ids]);
  const ofOrders = useMemo(() => orders && { orderId: orders.map(({ id }) => id) }, [orders]);
  const allocations = useTablePart('allocations', ofOrders)?.table;
  return useLastLoaded(useWithAllocations(orders, allocations, useSharedIndex(PartAllocationsByOrder)));
}

/** In a large shop they take seconds to load, so only when `isWanted`. */
export function useAllStoreOrders(isWanted: boolean): StoreOrders | undefined {
  const [table, allocations] = [useTable('orders', isWanted), useTable('allocations', isWanted)];
  const orders = useMemo(() => table && listed(table), [table]);
  return useWithAllocations(orders, allocations, useSharedIndex(AllocationsByOrder));
}

function useWithAllocations(
  orders: StoreOrder[] | undefined,
  allocations: TableView<'allocations'> | undefined,
  byOrder: AllocationsByOrder,
): StoreOrders | undefined {
  return useMemo(() => {
    if (!orders || !allocations) return undefined;
    byOrder.follow(allocations);
    return {
      orders,
      allocationsOf: ({ id }) => byOrder.get(id),
      isUnsynced: (order) => byOrder.get(order.id).some(({ id }) => allocations.isUnsynced(id)),
    };
  }, [orders, allocations, byOrder]);
}

function listed({ rows }: TableView<'orders'>): StoreOrder[] {
  return rows
    .filter(isStoreOrder)
    .filter(({ store }) => store.status !== TRASH)
    .sort(newestFirst);
}

export function newestFirst({ store: a }: StoreOrder, { store: b }: StoreOrder): number {
  if (a.placedAt === b.placedAt) return b.id - a.id;
  return a.placedAt < b.placedAt ? 1 : -1;
}
