import { useCallback } from 'react';
import type { RowSource } from '#shared-types/commands/row-source.ts';
import { findLive } from '#shared-types/commands/transaction.ts';
import { ordersWithNumber } from '#shared-types/orders/find-order.ts';
import { duplicateOf } from '#shared-types/orders/merge-orders.ts';
import { alreadyExistsWords } from '#shared-types/orders/order-questions.ts';
import type { OrderFields } from '#shared-types/orders/order.ts';
import { isAt } from '#shared-types/packing/allocation.ts';
import { alreadyHasBatches } from '#shared-types/packing/repeated-batches.ts';
import type { BatchEntry } from '../data/use-catalogue.ts';
import { useLookup } from '../data/use-lookup.ts';

/** The line under an order number that is being typed. */
export function useExistingOrderHint(orderNumber: string): string | undefined {
  // Text, so that a sync that leaves it as it is redraws nothing.
  const ask = useCallback(
    async (rows: RowSource) => {
      const [order] = await ordersWithNumber(rows, orderNumber);
      return order && alreadyExistsWords(orderNumber, order);
    },
    [orderNumber],
  );
  return useLookup(ask);
}

/** Saving the same packing again would change nothing, and a person should not think that it had. */
export async function refuseRepeatedBatches(
  rows: RowSource,
  entered: Pick<OrderFields, 'orderNumber' | 'customerName' | 'customerEmail'>,
  entries: BatchEntry[],
): Promise<void> {
  const order = await duplicateOf(rows, entered);
  const allocations = order ? await findLive(rows, 'allocations', 'orderId', order.id) : [];
  const codes = entries
    .filter(({ batch }) => allocations.some((each) => isAt(each, { batchId: batch.id, lineId: null })))
    .map(({ batch }) => batch.batchCode);
  if (codes.length > 0) throw alreadyHasBatches(entered.orderNumber, codes, 'orderNumber');
}
