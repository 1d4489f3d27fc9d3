import { z } from 'zod';
import { defineCommand } from '../commands/command.ts';
import { mustBeNew } from '../commands/store.ts';
import { calendarDate, rowId, wholeNumber } from '../values/fields.ts';
import { allocate } from './allocate.ts';
import { putUnderItsNumber } from './merge-orders.ts';
import { numberKeyOf, orderFields, slipTokenField } from './order.ts';

export const MAX_BATCHES_PER_ORDER = 200;

/** Quick Entry, Add Order and their REST call. A number that is already there gains the batches. */
export const recordOrder = defineCommand({
  name: 'orders.record',
  title: 'Record an order',
  input: orderFields.extend({
    id: rowId,
    slipToken: slipTokenField,
    customerName: orderFields.shape.customerName.default(''),
    customerEmail: orderFields.shape.customerEmail.default(''),
    notes: orderFields.shape.notes.default(''),
    packedOn: calendarDate('Packing date'),
    batches: z
      .array(z.object({ batchId: rowId, quantity: wholeNumber('Quantity', 1).optional() }))
      .max(MAX_BATCHES_PER_ORDER, `An order can have at most ${MAX_BATCHES_PER_ORDER} batches`),
    isHistoric: z.boolean().optional(),
  }),
  async run(store, { batches, packedOn, isHistoric, ...fields }) {
    await mustBeNew(store, 'orders', fields.id);
    const entered = store.create('orders', {
      ...fields,
      numberKey: numberKeyOf(fields.orderNumber),
      listing: 'listed',
      mergedInto: null,
      store: null,
    });
    const order = await putUnderItsNumber(store, entered);
    for (const { batchId, quantity } of batches) {
      // With no quantity given, a batch that the order already has is the same packing told again.
      const allocations = await store.findBy('allocations', 'orderId', order.id);
      if (
        quantity === undefined &&
        allocations.some((each) => each.batchId === batchId && each.deletedAt === null)
      )
        continue;
      await allocate(
        store,
        order,
        { batchId, lineId: null, quantity: quantity ?? 1 },
        { packedOn, isHistoric },
      );
    }
  },
});
