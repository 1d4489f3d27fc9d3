import { z } from 'zod';
import { defineCommand } from '../commands/command.ts';
import type { RowSource } from '../commands/row-source.ts';
import { findLive } from '../commands/store.ts';
import { rowId } from '../values/fields.ts';
import { mustGetOrder } from './find-order.ts';
import { readMatcher } from './match-product.ts';
import { progressOf, type OrderProgress } from './order-progress.ts';
import type { Order } from './order.ts';

/**
 * Gives each allocation that has no line the order's unfilled line for the same, certain product. It moves no
 * stock, and its only changes are the allocations that it attached. Only the server runs it.
 */
export const attachAllocationsToLines = defineCommand({
  name: 'orders.attachToLines',
  title: 'Attach batches to store lines',
  input: z.object({ id: rowId }),
  async run(store, { id }) {
    const { lines } = await readProgress(store, await mustGetOrder(store, id));
    for (const { line, parts } of lines) {
      for (const part of parts)
        if (part.lineId === null) store.put('allocations', { ...part, lineId: line.id });
    }
  },
});

/** An order's progress, read by key. Its matches know only the peptides that it holds or its lines are linked to. */
async function readProgress(source: RowSource, order: Order): Promise<OrderProgress> {
  const lines = order.store?.lines ?? [];
  const allocations = await findLive(source, 'allocations', 'orderId', order.id);
  const peptideIds = new Map<string, string>();
  for (const { batchId } of allocations) {
    const batch = await source.get('batches', batchId);
    if (batch) peptideIds.set(batchId, batch.peptideId);
  }
  const match = await readMatcher(source, lines, [...peptideIds.values()]);
  return progressOf({ lines }, allocations, match, (batchId) => peptideIds.get(batchId));
}
