import { useCallback } from 'react';
import { Refusal } from '#shared-types/commands/refusal.ts';
import type { RowSource } from '#shared-types/commands/row-source.ts';
import { findLive } from '#shared-types/commands/store.ts';
import { ordersWithNumber } from '#shared-types/orders/find-order.ts';
import { couldBeOneOrder, type OrderFields } from '#shared-types/orders/order.ts';
import type { BatchEntry } from '../data/use-catalogue.ts';
import { useLookup } from '../data/use-lookup.ts';

/** The line under an order number that is being typed. */
export function useExistingOrderHint(orderNumber: string): string | undefined {
  const ask = useCallback(
    async (rows: RowSource) =>
      (await ordersWithNumber(rows, orderNumber)).some(({ listing }) => listing === 'listed'),
    [orderNumber],
  );
  return useLookup(ask) ? `Order ${orderNumber.trim()} already exists!` : undefined;
}

/** Saving the same packing again would change nothing, and a person should not think that it had. */
export async function refuseRepeatedBatches(
  rows: RowSource,
  entered: Pick<OrderFields, 'orderNumber' | 'customerEmail'>,
  entries: BatchEntry[],
): Promise<void> {
  for (const order of await ordersWithNumber(rows, entered.orderNumber)) {
    if (!couldBeOneOrder(order, entered)) continue;
    const packedIds = (await findLive(rows, 'allocations', 'orderId', order.id)).map(
      ({ batchId }) => batchId,
    );
    const codes = entries
      .filter(({ batch }) => packedIds.includes(batch.id))
      .map(({ batch }) => batch.batchCode);
    if (codes.length > 0)
      throw new Refusal(
        'duplicate',
        `Order ${entered.orderNumber.trim()} already exists with batch code(s): ${codes.join(', ')}`,
        'orderNumber',
      );
  }
}
