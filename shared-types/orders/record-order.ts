import { z } from 'zod';
import { defineCommand } from '../commands/command.ts';
import { findLive, mustBeNew } from '../commands/store.ts';
import { calendarDate, rowId, vialCount } from '../values/fields.ts';
import { vialsIn } from './allocation.ts';
import { putUnderItsNumber } from './merge-orders.ts';
import { askAboutOrderDate, askIfAnotherCustomer } from './order-questions.ts';
import { NEW_ORDER, numberKeyOf, orderFields, slipTokenField } from './order.ts';
import { MAX_BATCHES_PER_ORDER, pack } from './pack-order.ts';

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
    staffNote: orderFields.shape.staffNote.default(''),
    packedOn: calendarDate('Packing date'),
    batches: z
      .array(z.object({ batchId: rowId, quantity: vialCount.optional() }))
      .max(MAX_BATCHES_PER_ORDER, `An order can have at most ${MAX_BATCHES_PER_ORDER} batches`),
    isHistoric: z.boolean().optional(),
  }),
  async run(store, { batches, packedOn, isHistoric, ...fields }) {
    await mustBeNew(store, 'orders', fields.id);
    const entered = store.create('orders', {
      ...NEW_ORDER,
      ...fields,
      numberKey: numberKeyOf(fields.orderNumber),
      listing: 'listed',
      store: null,
    });
    const order = await putUnderItsNumber(store, entered);
    if (!isHistoric) askAboutOrderDate(store, fields.orderDate, packedOn);
    askIfAnotherCustomer(store, fields, order);
    if (batches.length === 0) return;
    const held = await findLive(store, 'allocations', 'orderId', order.id);
    const crossed = store.crossed(order.stamps);
    const packings = batches.map(({ batchId, quantity }) => {
      const total = vialsIn(held.filter((each) => each.batchId === batchId));
      if (crossed.includes(batchId)) return { batchId, lineId: null, quantity: quantity ?? 1 };
      // With no quantity given, a batch that the order already has is the same packing told again.
      return { batchId, lineId: null, quantity: quantity ?? (total || 1), base: total };
    });
    await pack(store, order, packings, { packedOn, isHistoric });
  },
});
