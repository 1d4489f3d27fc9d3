import { z } from 'zod';
import { defineCommand } from '../commands/command.ts';
import { findLive, mustGet } from '../commands/store.ts';
import { calendarDate, rowId, vialCount } from '../values/fields.ts';
import { mustGetOrder } from './find-order.ts';
import { pack } from './pack-order.ts';
import { alreadyHasBatches, isSamePacking } from './repeated-batches.ts';

/** Gives a tracking record a batch and a total. The allocation keeps the record's id, which scripts hold on to. Only the server runs it. */
export const setRecordBatch = defineCommand({
  name: 'orders.setRecordBatch',
  title: "Change an order's batch",
  input: z.object({
    id: rowId,
    recordId: rowId,
    batchId: rowId,
    quantity: vialCount,
    packedOn: calendarDate('Packing date'),
  }),
  async run(store, { id, recordId, batchId, quantity, packedOn }) {
    const order = await mustGetOrder(store, id);
    const allocations = await findLive(store, 'allocations', 'orderId', order.id);
    const old = allocations.find((allocation) => allocation.id === recordId);
    const place = { batchId, lineId: old?.lineId ?? null };

    if (old?.batchId === batchId) {
      await pack(store, order, [{ ...place, quantity, base: old.quantity }], { packedOn });
      return;
    }
    const { batchCode } = await mustGet(store, 'batches', batchId);
    if (allocations.some((other) => isSamePacking(other, place)))
      throw alreadyHasBatches(order.orderNumber, [batchCode], 'batchCode');
    const removal = old
      ? [{ batchId: old.batchId, lineId: old.lineId, quantity: 0, base: old.quantity }]
      : [];
    await pack(store, order, [...removal, { ...place, quantity }], {
      packedOn: old?.isHistoric ? old.packedOn : packedOn,
      isHistoric: old?.isHistoric,
      recordId,
    });
  },
});
