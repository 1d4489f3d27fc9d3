import { z } from 'zod';
import { defineCommand } from '../commands/command.ts';
import { findLive, mustGet } from '../commands/transaction.ts';
import { pack } from '../packing/pack-order.ts';
import { alreadyHasBatches, isSamePacking } from '../packing/repeated-batches.ts';
import { calendarDate, rowId, vialCount } from '../values/fields.ts';
import { mustGetOrder } from './find-order.ts';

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
  async run(tx, { id, recordId, batchId, quantity, packedOn }) {
    const order = await mustGetOrder(tx, id);
    const allocations = await findLive(tx, 'allocations', 'orderId', order.id);
    const old = allocations.find((allocation) => allocation.id === recordId);
    const target = { batchId, lineId: old?.lineId ?? null };

    if (old?.batchId === batchId) {
      await pack(tx, order, [{ ...target, quantity, base: old.quantity }], { packedOn });
      return;
    }
    const { batchCode } = await mustGet(tx, 'batches', batchId);
    if (allocations.some((other) => isSamePacking(other, target)))
      throw alreadyHasBatches(order.orderNumber, [batchCode], 'batchCode');
    const removal = old
      ? [{ batchId: old.batchId, lineId: old.lineId, quantity: 0, base: old.quantity }]
      : [];
    await pack(tx, order, [...removal, { ...target, quantity }], {
      packedOn: old?.isHistoric ? old.packedOn : packedOn,
      isHistoric: old?.isHistoric,
      recordId,
    });
  },
});
