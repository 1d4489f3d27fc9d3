import { useCallback, useMemo, useState } from 'react';
import { useSearchParams } from 'react-router-dom';
import type { RowSource } from '#shared-types/commands/row-source.ts';
import { followOrder } from '#shared-types/orders/find-order.ts';
import type { Order } from '#shared-types/orders/order.ts';
import type { Catalogue } from '../../data/use-catalogue.ts';
import { useKept } from '../../data/use-kept.ts';
import { useLookup } from '../../data/use-lookup.ts';
import { useTable } from '../../data/use-table.ts';
import type { Column } from '../../ui/data-table.tsx';
import type { OrderEntry, SortColumn } from './order-entry.ts';
import { countNumbers, OrderIndex, searchOrders, type ListedOrders } from './order-index.ts';

export interface OrderList {
  /** Every listed order. Undefined while they load. */
  all: ListedOrders | undefined;
  shown: readonly OrderEntry[] | undefined;
  numberCount: number | undefined;
  search: string;
  setSearch(search: string): void;
  sortBy(column: SortColumn): Column<OrderEntry>['sort'];
  /** The order that the address names, or null if this device has no such order. */
  linked: Order | null | undefined;
  clearLink(): void;
}

export function useOrderList(catalogue: Catalogue | undefined): OrderList {
  const [search, setSearch] = useState('');
  const [sort, setSort] = useState({ column: 'orderNumber' as SortColumn, isDescending: false });
  const [parameters, setParameters] = useSearchParams();
  const linkedId = parameters.get('order');
  const linked = useLinkedOrder(linkedId);
  const all = useListedOrders(catalogue, sort.column);

  const isLinkLoading = linkedId !== null && linked === undefined;
  const linkedKey = linked?.numberKey;
  const shown = useMemo(() => {
    if (!all || isLinkLoading) return undefined;
    // By number, so that both sides of a clash are in view.
    const found =
      linkedKey === undefined
        ? searchOrders(all.ascending, search)
        : all.ascending.filter(({ order }) => order.numberKey === linkedKey);
    return sort.isDescending ? found.toReversed() : found;
  }, [all, isLinkLoading, linkedKey, search, sort.isDescending]);
  const numberCount = useMemo(() => all && shown && countNumbers(shown, all.sharedNumbers), [all, shown]);

  function clearLink(): void {
    if (linkedId !== null) setParameters({}, { replace: true });
  }

  return {
    all,
    shown,
    numberCount,
    search,
    setSearch(typed) {
      clearLink();
      setSearch(typed);
    },
    sortBy: (column) => ({
      direction: sort.column !== column ? undefined : sort.isDescending ? 'descending' : 'ascending',
      toggle: () => setSort({ column, isDescending: sort.column === column && !sort.isDescending }),
    }),
    linked,
    clearLink,
  };
}

function useLinkedOrder(id: string | null): Order | null | undefined {
  return useLookup(
    useCallback(
      async (rows: RowSource) => (id === null ? undefined : ((await followOrder(rows, id)) ?? null)),
      [id],
    ),
  );
}

function useListedOrders(catalogue: Catalogue | undefined, column: SortColumn): ListedOrders | undefined {
  const index = useKept(OrderIndex);
  const [orders, allocations] = [useTable('orders'), useTable('allocations')];
  return useMemo(() => {
    if (!orders || !allocations || !catalogue) return undefined;
    const batchTexts = new Map(
      catalogue.entries.map(({ batch, product }) => [
        batch.id,
        `${batch.batchCode}\n${product}\n${batch.supplierLot}`,
      ]),
    );
    return index.list({ orders, allocations, batchTexts }, column);
  }, [index, orders, allocations, catalogue, column]);
}
