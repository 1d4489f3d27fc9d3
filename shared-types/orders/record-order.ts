import { z } from 'zod';
import { defineCommand } from '../commands/command.ts';
import { findLive, mustBeNew } from '../commands/transaction.ts';
import { isAt, vialsIn } from '../packing/allocation.ts';
import { MAX_BATCHES_PER_ORDER, pack } from '../packing/pack-order.ts';
import { calendarDate, rowId, vialCount } from '../values/fields.ts';
import { putUnderItsNumber } from './merge-orders.ts';
import { askAboutOrderDate, askIfAnotherCustomer } from './order-questions.ts';
import { NEW_ORDER, numberKeyOf, orderFields, slipTokenField } from './order.ts';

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
  allowsPacker: ({ isHistoric }) => !isHistoric,
  async run(tx, { batches, packedOn, isHistoric, ...fields }) {
    await mustBeNew(tx, 'orders', fields.id);
    const entered = tx.create('orders', {
      numberKey: numberKeyOf(fields.orderNumber),
      listing: 'listed',
      store: null,
      ...NEW_ORDER,
      ...fields,
    });
    const order = await putUnderItsNumber(tx, entered);
    if (!isHistoric) askAboutOrderDate(tx, fields.orderDate, packedOn);
    askIfAnotherCustomer(tx, fields, order);
    if (batches.length === 0) return;
    const held = await findLive(tx, 'allocations', 'orderId', order.id);
    const crossed = tx.crossed(order.stamps);
    const packings = batches.map(({ batchId, quantity }) => {
      const total = vialsIn(held.filter((each) => isAt(each, { batchId, lineId: null })));
      if (crossed.includes(batchId)) return { batchId, lineId: null, quantity: quantity ?? 1 };
      // With no quantity given, a batch that the order already has is a repeat, and adds nothing.
      return { batchId, lineId: null, quantity: quantity ?? (total || 1), base: total };
    });
    await pack(tx, order, packings, { packedOn, isHistoric });
  },
});
