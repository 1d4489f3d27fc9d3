import { z } from 'zod';
import { defineCommand } from '../commands/command.ts';
import { UnknownRow } from '../commands/refusal.ts';
import { isLive } from '../commands/row-source.ts';
import { stampedBy } from '../commands/stamps.ts';
import { findLive } from '../commands/store.ts';
import { deleteRow, restoreRow } from '../commands/tombstones.ts';
import { rowId } from '../values/fields.ts';
import { followOrder, mustGetOrder } from './find-order.ts';
import { putUnderItsNumber } from './merge-orders.ts';
import { pack } from './pack-order.ts';

export const deleteOrder = defineCommand({
  name: 'orders.delete',
  title: 'Delete an order',
  input: z.object({ id: rowId, vialsReturned: z.boolean().default(true) }),
  async run(store, { id, vialsReturned }) {
    const order = await mustGetOrder(store, id);
    if (!isLive(order)) return;
    const allocations = await findLive(store, 'allocations', 'orderId', order.id);
    const batchIds = allocations.map(({ batchId }) => batchId);
    if (store.crossed(order.stamps).some((batchId) => batchIds.includes(batchId))) {
      store.put('orders', { ...order, stamps: stampedBy(store.commandId, order.stamps, batchIds) });
      return store.flag({
        kind: 'conflict',
        table: 'orders',
        rowId: order.id,
        message: `Order ${order.orderNumber} was deleted on one device while it was packed on another. It was kept.`,
        fixes: [
          { label: 'Delete it', steps: [{ name: 'orders.delete', input: { id: order.id, vialsReturned } }] },
        ],
      });
    }
    const removals = allocations.map(({ batchId, lineId }) => ({ batchId, lineId, quantity: 0 }));
    const emptied = await pack(store, order, removals, { packedOn: order.orderDate, vialsReturned });
    // The store would only send its order again, so that one is taken off the list instead.
    if (order.store) store.put('orders', { ...emptied, listing: 'removed' });
    else deleteRow(store, 'orders', emptied);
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
    if (!isLive(order)) await putUnderItsNumber(store, await restoreRow(store, 'orders', order));
  },
});
