import { useMemo, useState } from 'react';
import { isStoreOrder, type StoreOrder } from '#shared-types/orders/order.ts';
import type { Allocation } from '#shared-types/packing/allocation.ts';
import { isDueForPacking } from '#shared-types/packing/packing-status.ts';
import { TRASH } from '#shared-types/store/store-order.ts';
import { RowGroups, type TableView } from './row-groups.ts';
import { useSettings } from './use-settings.ts';
import { useSharedIndex } from './use-shared-index.ts';
import { useTable, useTablePart } from './use-table.ts';

/** Store orders, without those that the store has deleted. */
export interface StoreOrders {
  /** Newest first. */
  orders: StoreOrder[];
  table: TableView<'orders'>;
  allocationsOf(order: StoreOrder): Allocation[];
  isUnsynced(order: StoreOrder): boolean;
}

const NO_ROWS = {};

class AllocationsByOrder extends RowGroups<'allocations'> {
  constructor() {
    super(({ orderId }) => orderId);
  }
}
/** An index follows one table, and a part counts as a table of its own. */
class PartAllocationsByOrder extends AllocationsByOrder {}

/** How many store orders have each status. It loads none of them. */
export function useStoreStatuses(): ReadonlyMap<string, number> | undefined {
  const counts = useTablePart('orders', NO_ROWS)?.counts;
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
  const loaded = useWithAllocations(table, orders, allocations, useSharedIndex(PartAllocationsByOrder));
  // While a new order's rows load, the list stays as it was.
  const [last, setLast] = useState(loaded);
  if (loaded && loaded !== last) setLast(loaded);
  return loaded ?? last;
}

/** In a large shop they take seconds to load, so only when `isWanted`. */
export function useAllStoreOrders(isWanted: boolean): StoreOrders | undefined {
  const [table, allocations] = [useTable('orders', isWanted), useTable('allocations', isWanted)];
  const orders = useMemo(() => table && listed(table), [table]);
  return useWithAllocations(table, orders, allocations, useSharedIndex(AllocationsByOrder));
}

function useWithAllocations(
  table: TableView<'orders'> | undefined,
  orders: StoreOrder[] | undefined,
  allocations: TableView<'allocations'> | undefined,
  byOrder: AllocationsByOrder,
): StoreOrders | undefined {
  return useMemo(() => {
    if (!table || !orders || !allocations) return undefined;
    byOrder.follow(allocations);
    return {
      orders,
      table,
      allocationsOf: ({ id }) => byOrder.get(id),
      isUnsynced: (order) => byOrder.get(order.id).some(({ id }) => allocations.isUnsynced(id)),
    };
  }, [table, orders, allocations, byOrder]);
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
