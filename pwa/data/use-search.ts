import { useEffect, useMemo, useState } from 'react';
import { slipTokenIn } from '#shared-types/orders/slip-url.ts';
import { matcherOf, type Matcher } from '#shared-types/search/matcher.ts';
import { orderOfSlip } from './order-of-slip.ts';
import { useTablet } from './tablet-context.ts';
import type { Catalogue } from './use-catalogue.ts';

/** What was typed or scanned into a search box. */
export interface Search {
  typed: string;
  isEmpty: boolean;
  matches: Matcher;
  /** The batches that it stands for, if it is what a vial's label holds. */
  batchIds: readonly string[];
  /** Set if it is the address on an order's packing slip. */
  slipOrderId: string | undefined;
}

export function searchOf(typed: string, batchIds: readonly string[] = [], slipOrderId?: string): Search {
  return { typed, isEmpty: typed.trim() === '', matches: matcherOf(typed), batchIds, slipOrderId };
}

export function useSearch(typed: string, catalogue: Catalogue | undefined): Search {
  const tablet = useTablet();
  // The ids are kept as text, so that finding the same again draws nothing.
  const [resolved, setResolved] = useState({ typed: '', batchIds: '', orderId: '' });
  const { batchIds, orderId } = resolved.typed === typed ? resolved : { batchIds: '', orderId: '' };
  useEffect(() => {
    let isWanted = true;
    async function resolve(): Promise<void> {
      const token = slipTokenIn(typed);
      const found = {
        batchIds: ((await catalogue?.resolve(typed)) ?? []).map(({ batch }) => batch.id).join(' '),
        orderId: (token && (await orderOfSlip(tablet, token))?.id) ?? '',
      };
      if (isWanted && (found.batchIds !== batchIds || found.orderId !== orderId))
        setResolved({ typed, ...found });
    }
    const look = (): void => void resolve().catch(console.error);
    look();
    // A slip's order may yet arrive, or be merged.
    const unsubscribe = slipTokenIn(typed) ? tablet.view.state.subscribe(look) : undefined;
    return () => {
      isWanted = false;
      unsubscribe?.();
    };
  }, [tablet, typed, catalogue, batchIds, orderId]);
  return useMemo(
    () => searchOf(typed, batchIds === '' ? [] : batchIds.split(' '), orderId || undefined),
    [typed, batchIds, orderId],
  );
}
