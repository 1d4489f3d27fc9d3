import { z } from 'zod';
import { defineCommand } from '../commands/command.ts';
import { findLive, mustGet } from '../commands/store.ts';
import { calendarDate, rowId, wholeNumber } from '../values/fields.ts';
import { setQuantity } from './allocate.ts';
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
    quantity: wholeNumber('Quantity', 1),
    packedOn: calendarDate('Packing date'),
  }),
  async run(store, { id, recordId, batchId, quantity, packedOn }) {
    const order = await mustGetOrder(store, id);
    const allocations = await findLive(store, 'allocations', 'orderId', order.id);
    const old = allocations.find((allocation) => allocation.id === recordId);
    const place = { batchId, lineId: old?.lineId ?? null };

    if (old?.batchId !== batchId) {
      const { batchCode } = await mustGet(store, 'batches', batchId);
      if (allocations.some((other) => isSamePacking(other, place)))
        throw alreadyHasBatches(order.orderNumber, [batchCode], 'batchCode');
      if (old) await setQuantity(store, order, old, 0, true);
      // Empty until the packing below fills it, with the usual warnings.
      store.create('allocations', {
        ...place,
        id: recordId,
        orderId: order.id,
        quantity: 0,
        packedOn: old?.isHistoric ? old.packedOn : packedOn,
        taken: [],
        isHistoric: old?.isHistoric ?? false,
        isUnreturned: false,
      });
    }
    await pack(store, order, [{ ...place, quantity }], { packedOn });
  },
});
