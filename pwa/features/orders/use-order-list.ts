import { useCallback, useMemo, useState } from 'react';
import { useSearchParams } from 'react-router-dom';
import type { RowSource } from '#shared-types/commands/row-source.ts';
import { followOrder } from '#shared-types/orders/find-order.ts';
import type { Order } from '#shared-types/orders/order.ts';
import { searchTextOf } from '#shared-types/search/matcher.ts';
import type { BatchEntry, Catalogue } from '../../data/use-catalogue.ts';
import { useLookup } from '../../data/use-lookup.ts';
import { useSearch } from '../../data/use-search.ts';
import { useSharedIndex } from '../../data/use-shared-index.ts';
import { useTable } from '../../data/use-table.ts';
import type { Column } from '../../ui/data-table.tsx';
import type { OrderEntry, SortColumn } from './order-entry.ts';
import { countNumbers, OrderIndex, searchOrders, type ListedOrders } from './order-index.ts';
import { useUnlistedMatches, type UnlistedMatches } from './use-unlisted-matches.ts';

export interface OrderList {
  /** Every listed order. Undefined while they load. */
  all: ListedOrders | undefined;
  shown: readonly OrderEntry[] | undefined;
  /** Store orders that the search finds, but which are not on this list. */
  unlisted: UnlistedMatches;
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
  const wanted = useSearch(search, catalogue);
  const { slipOrderId } = wanted;
  const linked = useLinkedOrder(linkedId);
  const all = useListedOrders(catalogue, sort.column);

  const isLinkLoading = linkedId !== null && linked === undefined;
  const linkedKey = linked?.numberKey;
  const shown = useMemo(() => {
    if (!all || isLinkLoading) return undefined;
    if (slipOrderId !== undefined) return all.ascending.filter(({ order }) => order.id === slipOrderId);
    // By number, so that both sides of a clash are in view.
    const found =
      linkedKey === undefined
        ? searchOrders(all.ascending, wanted)
        : all.ascending.filter(({ order }) => order.numberKey === linkedKey);
    return sort.isDescending ? found.toReversed() : found;
  }, [all, isLinkLoading, linkedKey, slipOrderId, wanted, sort.isDescending]);
  const unlisted = useUnlistedMatches(wanted, shown?.length === 0);
  const numberCount = useMemo(() => all && shown && countNumbers(shown, all.sharedNumbers), [all, shown]);

  function clearLink(): void {
    if (linkedId !== null) setParameters({}, { replace: true });
  }

  return {
    all,
    shown,
    unlisted,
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
  const index = useSharedIndex(OrderIndex);
  const [orders, allocations] = [useTable('orders'), useTable('allocations')];
  return useMemo(() => {
    if (!orders || !allocations || !catalogue) return undefined;
    const batchTexts = new Map(catalogue.entries.map((entry) => [entry.batch.id, batchTextOf(entry)]));
    return index.list({ orders, allocations, batchTexts }, column);
  }, [index, orders, allocations, catalogue, column]);
}

const batchTextCache = new WeakMap<BatchEntry, string>();

function batchTextOf(entry: BatchEntry): string {
  const { batch, product } = entry;
  const text = batchTextCache.get(entry) ?? searchTextOf(batch.batchCode, product, batch.supplierLot);
  batchTextCache.set(entry, text);
  return text;
}
