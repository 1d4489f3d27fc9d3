import { z } from 'zod';
import { defineCommand } from '../commands/command.ts';
import { UnknownRow } from '../commands/refusal.ts';
import { isLive } from '../commands/row-source.ts';
import { findLive } from '../commands/store.ts';
import { rowId } from '../values/fields.ts';
import { setQuantity } from './allocate.ts';
import { followOrder, mustGetOrder } from './find-order.ts';
import { putUnderItsNumber } from './merge-orders.ts';

export const deleteOrder = defineCommand({
  name: 'orders.delete',
  title: 'Delete an order',
  input: z.object({ id: rowId, vialsReturned: z.boolean().default(true) }),
  async run(store, { id, vialsReturned }) {
    const order = await mustGetOrder(store, id);
    if (!isLive(order)) return;
    const allocations = await findLive(store, 'allocations', 'orderId', order.id);
    const isUnseen = allocations.map(
      ({ batchId, lineId, quantity }) => store.asSeen(`packed:${batchId}:${lineId}`, quantity) !== quantity,
    );
    // Whoever deleted their own copy never saw the order that it has since become part of.
    const hasMergedUnseen = store.phase === 'sync' && order.id !== id && allocations.length > 0;
    if (hasMergedUnseen || isUnseen.includes(true)) {
      return store.flag({
        kind: 'conflict',
        table: 'orders',
        rowId: order.id,
        message: `Order ${order.orderNumber} was deleted on one device while it was packed on another. It was kept.`,
        fix: {
          label: 'Delete it',
          steps: [{ name: 'orders.delete', input: { id: order.id, vialsReturned } }],
        },
      });
    }
    for (const allocation of allocations) await setQuantity(store, order, allocation, 0, vialsReturned);
    // The store would only send its order again, so that one is taken off the list instead.
    store.put('orders', order.store ? { ...order, listing: 'removed' } : { ...order, deletedAt: store.at });
  },
});

/** Brings back the order alone: its vials went back to stock when it was deleted. */
export const restoreOrder = defineCommand({
  name: 'orders.restore',
  title: 'Restore an order',
  input: z.object({ id: rowId }),
  async run(store, { id }) {
    const order = await followOrder(store, id);
    if (!order) throw new UnknownRow('Order');
    if (!isLive(order)) await putUnderItsNumber(store, { ...order, deletedAt: null });
  },
});
