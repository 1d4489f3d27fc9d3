import { useMemo } from 'react';
import type { Order } from '#shared-types/orders/order.ts';
import { isDueForPacking } from '#shared-types/packing/packing-status.ts';
import { storeOrderSearchText } from '#shared-types/search/order-text.ts';
import { TRASH } from '#shared-types/store/store-order.ts';
import type { Search } from '../../data/use-search.ts';
import { useSettings } from '../../data/use-settings.ts';
import { useTable } from '../../data/use-table.ts';

export interface UnlistedMatches {
  orders: readonly Order[];
  areDue: boolean;
}

/**
 * The store orders that a search finds although Orders does not list them: those that wait to be packed or, if
 * nothing else is found, any. Only the first are few enough to search at every keystroke.
 */
export function useUnlistedMatches(
  { isEmpty, matches, slipOrderId }: Search,
  isListEmpty: boolean,
): UnlistedMatches {
  const table = useTable('orders');
  const { completedStatuses } = useSettings();
  const { unlisted, due } = useMemo(() => {
    const all = (table?.rows ?? []).filter(
      ({ listing, store }) => listing !== 'listed' && store && store.status !== TRASH,
    );
    return {
      unlisted: all,
      due: all.filter(({ store }) => store && isDueForPacking(store.status, completedStatuses)),
    };
  }, [table, completedStatuses]);

  return useMemo(() => {
    const isFound = (order: Order): boolean =>
      order.id === slipOrderId || matches(storeOrderSearchText(order));
    const waiting = isEmpty ? [] : due.filter(isFound);
    if (isEmpty || waiting.length > 0 || !isListEmpty) return { orders: waiting, areDue: true };
    return { orders: unlisted.filter(isFound), areDue: false };
  }, [unlisted, due, isEmpty, matches, slipOrderId, isListEmpty]);
}
