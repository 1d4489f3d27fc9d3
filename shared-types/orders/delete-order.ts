import { z } from 'zod';
import type { Fix } from '../attention/attention-item.ts';
import { defineCommand } from '../commands/command.ts';
import { UnknownRow } from '../commands/refusal.ts';
import { isLive } from '../commands/row-source.ts';
import { stampedBy } from '../commands/stamps.ts';
import { deleteRow, restoreRow } from '../commands/tombstones.ts';
import { findLive, mustGetEvenDeleted, type CommandTransaction } from '../commands/transaction.ts';
import { vialsIn } from '../packing/allocation.ts';
import { pack } from '../packing/pack-order.ts';
import { rowId } from '../values/fields.ts';
import { groupBy } from '../values/group-by.ts';
import { counted } from '../values/words.ts';
import { followOrder, mustGetOrder } from './find-order.ts';
import { putUnderItsNumber } from './merge-orders.ts';
import type { Order } from './order.ts';

export const deleteOrder = defineCommand({
  name: 'orders.delete',
  title: 'Delete an order',
  // With no `vialsReturned`, nobody was asked, and any vials go back in stock.
  input: z.object({ id: rowId, vialsReturned: z.boolean().optional() }),
  async run(tx, { id, vialsReturned }) {
    const order = await mustGetOrder(tx, id);
    const allocations = await findLive(tx, 'allocations', 'orderId', order.id);
    if (allocations.length === 0 && vialsReturned !== undefined)
      await flagOtherAnswer(tx, order, vialsReturned);
    if (!isLive(order)) return;
    const batchIds = allocations.map(({ batchId }) => batchId);
    if (tx.crossed(order.stamps).some((batchId) => batchIds.includes(batchId))) {
      tx.put('orders', { ...order, stamps: stampedBy(tx.commandId, order.stamps, batchIds) });
      return tx.flag({
        kind: 'conflict',
        table: 'orders',
        rowId: order.id,
        message: `Order ${order.orderNumber} was deleted on one device while it was packed on another. It was kept.`,
        fixes: [
          // The answer to "did the vials come back?" does not cover vials that its author had not seen.
          { label: 'Delete it: the vials are here', steps: [deletionOf(order.id, true)] },
          { label: 'Delete it: the vials are gone', steps: [deletionOf(order.id, false)] },
        ],
      });
    }
    const removals = allocations.map(({ batchId, lineId }) => ({ batchId, lineId, quantity: 0 }));
    const emptied = await pack(tx, order, removals, {
      packedOn: order.orderDate,
      deletion: { vialsReturned: vialsReturned ?? true },
    });
    // The store would only send its order again, so that one is taken off the list instead.
    if (order.store) tx.put('orders', { ...emptied, listing: 'removed' });
    else deleteRow(tx, 'orders', emptied);
  },
});

/** Another device deleted it first, and its answer has moved the stock. If the two disagree, only the shelf can tell. */
async function flagOtherAnswer(tx: CommandTransaction, order: Order, vialsReturned: boolean): Promise<void> {
  const deleted = (await tx.findBy('allocations', 'orderId', order.id)).filter(
    (each) => each.isRecordDeleted,
  );
  const latest = deleted.reduce((at, { deletedAt }) => (deletedAt && deletedAt > at ? deletedAt : at), '');
  const disputed = deleted.filter((each) => each.deletedAt === latest && each.isUnreturned === vialsReturned);
  for (const [batchId, parts] of groupBy(disputed, (each) => each.batchId)) {
    const { batchCode } = await mustGetEvenDeleted(tx, 'batches', batchId);
    tx.flag({
      kind: 'recount',
      topic: order.id,
      table: 'batches',
      rowId: batchId,
      message:
        `Order ${order.orderNumber} was deleted on two devices, which disagree on whether ${counted(vialsIn(parts), 'vial')} of batch ${batchCode} returned. ` +
        `Stock was booked as if ${vialsReturned ? 'none' : 'all'} had. Please count the batch.`,
    });
  }
}

function deletionOf(id: string, vialsReturned: boolean): Fix['steps'][number] {
  return { name: 'orders.delete', input: { id, vialsReturned } };
}

/** Scripts delete an order one record at a time, and each counts as deleted. Only the server runs it. */
export const deleteRecord = defineCommand({
  name: 'orders.deleteRecord',
  title: "Delete one of an order's records",
  input: z.object({
    id: rowId,
    batchId: rowId,
    lineId: z.int().nullable(),
    base: z.int(),
    vialsReturned: z.boolean(),
  }),
  async run(tx, { id, vialsReturned, ...record }) {
    const order = await mustGetOrder(tx, id);
    await pack(tx, order, [{ ...record, quantity: 0 }], {
      packedOn: order.orderDate,
      deletion: { vialsReturned },
    });
  },
});

/** Brings back the order alone: its vials left it when it was deleted. */
export const restoreOrder = defineCommand({
  name: 'orders.restore',
  title: 'Restore an order',
  input: z.object({ id: rowId }),
  async run(tx, { id }) {
    const order = await followOrder(tx, id);
    if (!order) throw new UnknownRow('Order');
    if (!isLive(order)) await putUnderItsNumber(tx, await restoreRow(tx, 'orders', order));
  },
});
