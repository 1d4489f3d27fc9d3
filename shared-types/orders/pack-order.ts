import { z } from 'zod';
import { defineCommand } from '../commands/command.ts';
import { isLive } from '../commands/row-source.ts';
import type { CommandStore } from '../commands/store.ts';
import { calendarDate, rowId, wholeNumber } from '../values/fields.ts';
import { allocate, type Packing, type PackingTerms } from './allocate.ts';
import { mustGetOrder } from './find-order.ts';
import { putUnderItsNumber } from './merge-orders.ts';
import type { Order } from './order.ts';
import { flagSurplus } from './packing-surplus.ts';
import { MAX_BATCHES_PER_ORDER } from './record-order.ts';

export const packingInput = z.object({
  packedOn: calendarDate('Packing date'),
  packings: z
    .array(
      z.object({
        batchId: rowId,
        lineId: z.int().min(1).nullable(),
        quantity: wholeNumber('Quantity', 0),
        isWrongProduct: z.boolean().optional(),
      }),
    )
    .max(MAX_BATCHES_PER_ORDER),
});

/** Sets totals on an order that exists: several at once, or not at all. */
export const packOrder = defineCommand({
  name: 'orders.pack',
  title: 'Pack an order',
  input: packingInput.extend({ id: rowId }),
  async run(store, { id, packings, packedOn }) {
    await pack(store, await mustGetOrder(store, id), packings, { packedOn });
  },
});

export async function pack(
  store: CommandStore,
  found: Order,
  packings: Packing[],
  terms: PackingTerms,
): Promise<void> {
  const order = packings.some((packing) => packing.quantity > 0) ? await listForPacking(store, found) : found;
  // Removals first, so that vials moved between lines are back in stock before they are taken again.
  for (const packing of packings.toSorted((a, b) => Math.sign(a.quantity) - Math.sign(b.quantity))) {
    await allocate(store, order, packing, terms);
  }
  if (!terms.isHistoric) await flagSurplus(store, order, packings);
}

async function listForPacking(store: CommandStore, order: Order): Promise<Order> {
  const listed: Order = { ...order, listing: 'listed', deletedAt: null };
  if (isLive(order)) {
    if (order.listing !== 'listed') store.put('orders', listed);
    return listed;
  }
  const message = `Order ${order.orderNumber} had been deleted. It is back, because vials were packed for it.`;
  store.flag({ kind: 'restored', table: 'orders', rowId: order.id, message });
  return putUnderItsNumber(store, listed);
}
