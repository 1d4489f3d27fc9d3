import { useEffect, useMemo, useState } from 'react';
import type { Order } from '#shared-types/orders/order.ts';
import { slipTokenIn } from '#shared-types/orders/slip-url.ts';
import { matcherOf, type Matcher } from '#shared-types/search/matcher.ts';
import type { TableView } from './row-groups.ts';
import type { Catalogue } from './use-catalogue.ts';

/** What was typed or scanned into a search box. */
export interface Search {
  typed: string;
  isEmpty: boolean;
  matches: Matcher;
  /** The batches that it stands for, if it is what a vial's label holds. */
  batchIds: readonly string[];
  /** Set if it is the address on a packing slip. */
  slipToken: string | undefined;
}

export function searchOf(typed: string, batchIds: readonly string[] = []): Search {
  return {
    typed,
    isEmpty: typed.trim() === '',
    matches: matcherOf(typed),
    batchIds,
    slipToken: slipTokenIn(typed),
  };
}

export function useSearch(typed: string, catalogue: Catalogue | undefined): Search {
  // The ids are kept as one text, so that finding the same batches again draws nothing.
  const [resolved, setResolved] = useState({ typed: '', ids: '' });
  useEffect(() => {
    let isWanted = true;
    async function resolve(): Promise<void> {
      const entries = (await catalogue?.resolve(typed)) ?? [];
      const ids = entries.map(({ batch }) => batch.id).join(' ');
      if (isWanted && ids !== (resolved.typed === typed ? resolved.ids : '')) setResolved({ typed, ids });
    }
    void resolve();
    return () => void (isWanted = false);
  }, [typed, catalogue, resolved]);
  const ids = resolved.typed === typed ? resolved.ids : '';
  return useMemo(() => searchOf(typed, ids === '' ? [] : ids.split(' ')), [typed, ids]);
}

/** The id of the order that a scanned slip leads to. A slip that was printed before a merge still does. */
export function orderIdOfSlip(
  orders: TableView<'orders'> | undefined,
  slipToken: string | undefined,
): string | undefined {
  if (!orders || slipToken === undefined) return undefined;
  const hasToken = (order: Order): boolean => order.slipToken === slipToken;
  let order = orders.rows.find(hasToken) ?? orders.tombstones.find(hasToken);
  while (order?.mergedInto) order = orders.get(order.mergedInto);
  return order?.id;
}
