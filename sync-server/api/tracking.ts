import { z } from 'zod';
import { batchWithCode, codeKeyOf } from '#shared-types/batches/batch-code.ts';
import { editOf } from '#shared-types/commands/edit.ts';
import { Refusal } from '#shared-types/commands/refusal.ts';
import type { RowSource } from '#shared-types/commands/row-source.ts';
import { findLive, notFound } from '#shared-types/commands/transaction.ts';
import { deleteOrder, deleteRecord } from '#shared-types/orders/delete-order.ts';
import { editOrder } from '#shared-types/orders/edit-order.ts';
import { followOrder } from '#shared-types/orders/find-order.ts';
import { orderFields, type Order, type OrderFields } from '#shared-types/orders/order.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { setRecordBatch } from '#shared-types/orders/set-record-batch.ts';
import { isAt, type Allocation } from '#shared-types/packing/allocation.ts';
import { packOrder } from '#shared-types/packing/pack-order.ts';
import { shopToday } from '#shared-types/settings/read-settings.ts';
import { vialCount } from '#shared-types/values/fields.ts';
import { newId, newToken } from '#shared-types/values/random.ts';
import { execute } from '../data/execute.ts';
import type { Writer } from '../data/writer.ts';
import { WARNING } from '../http/errors.ts';
import { jsonBody } from '../http/request-body.ts';
import { route, type Route } from '../http/route.ts';
import type { Services } from '../services.ts';
import { pagingQuery } from './lists.ts';
import { messageReply } from './presenters.ts';
import { dateField, flagField, numberField, requestBody, textField } from './request-fields.ts';
import {
  findRecord,
  presentRecord,
  sendRecords,
  trackingReply,
  type TrackingRecord,
} from './tracking-records.ts';

const trackingBody = requestBody({
  orderNumber: textField,
  batchCode: textField,
  customerName: textField,
  customerEmail: textField,
  orderDate: dateField,
  notes: textField,
  staffNote: textField,
  quantity: numberField,
  force: flagField,
});
type BatchChange = Pick<z.output<typeof trackingBody>, 'batchCode' | 'quantity' | 'force'>;

const rules = {
  ...orderFields.shape,
  quantity: vialCount.describe("The order's total of this batch, not an increment"),
};
const NO_NUMBER = 'Please fill in order number';

export function trackingRoutes(services: Services): Route[] {
  return [
    route('GET /api/coa-tracking', {
      access: 'owner',
      id: 'listTrackingRecords',
      summary: 'List tracking records, newest order first',
      query: pagingQuery,
      reply: z.array(trackingReply),
      handle: (ctx, { query }) => sendRecords(services, ctx, query),
    }),

    route('POST /api/coa-tracking', {
      access: 'staff',
      id: 'createTrackingRecord',
      summary: 'Record an order, or add a batch to the order with this number',
      description:
        'The date defaults to today and the quantity to 1. The same call made twice takes stock once.',
      body: jsonBody(trackingBody, { rules, required: ['orderNumber'], whenMissing: NO_NUMBER }),
      status: 201,
      reply: trackingReply,
      errors: {
        404: 'No batch has this code',
        409: `Two batches have this code (\`duplicate_code\`). ${WARNING}`,
      },
      async handle(ctx, { body: { batchCode, quantity, force, ...fields } }) {
        const record = await execute(services, ctx.state.author, async (writer) => {
          const batch = batchCode?.trim() ? await batchWithCode(writer.rows, batchCode) : undefined;
          const today = await shopToday(writer.rows, writer.now);
          const id = newId();
          const batches = batch ? [{ batchId: batch.id, quantity }] : [];
          const orderDate = fields.orderDate ?? today;
          const input = { ...fields, id, slipToken: newToken(), orderDate, packedOn: today, batches };
          await writer.run(recordOrder, input, { force });
          return recordOfOrder(writer.rows, id, batch?.id);
        });
        return presentRecord(services, record);
      },
    }),

    route('PUT /api/coa-tracking/:id', {
      access: 'owner',
      id: 'updateTrackingRecord',
      summary: 'Change a tracking record',
      description:
        'The batch and quantity belong to this record, which keeps its id; the other fields belong to the whole order. ' +
        'An empty `batchCode` takes the batch off the order. The number of another order joins the two, unless their emails differ.',
      body: jsonBody(trackingBody, { rules }),
      reply: trackingReply,
      errors: {
        404: 'There is no such record, or no batch has this code',
        409: `The order has this batch already (\`duplicate\`), or two batches have this code (\`duplicate_code\`). ${WARNING}`,
      },
      async handle(ctx, { body: { batchCode, quantity, force, orderDate, ...fields } }) {
        if (fields.orderNumber?.trim() === '') throw new Refusal('invalid', NO_NUMBER, 'orderNumber');
        const record = await execute(services, ctx.state.author, async (writer) => {
          const stored = await recordNamed(writer.rows, ctx.params.id);
          const batchId = await changeBatch(writer, stored, { batchCode, quantity, force });
          const wanted = { ...fields, orderDate: orderDate === null ? '' : orderDate };
          await writer.run(editOrder, editOf<OrderFields>(stored.order, wanted), { force });

          const found = await findRecord(writer.rows, stored.id);
          if (found) return found;
          const left = await recordOfOrder(writer.rows, stored.order.id, batchId);
          return batchId ? left : { ...left, id: stored.id, allocation: undefined };
        });
        return presentRecord(services, record);
      },
    }),

    route('DELETE /api/coa-tracking/:id', {
      access: 'owner',
      id: 'deleteTrackingRecord',
      summary: 'Delete a tracking record',
      description:
        "Its vials go back in stock, unless `vialsReturned` is false. Either way, the batch's trace keeps the order, marked as deleted. " +
        "Deleting an order's last record deletes the order. A store order is taken off the list instead.",
      query: z.object({
        vialsReturned: flagField.describe('False if the vials stay with the customer, and so out of stock'),
      }),
      reply: messageReply,
      handle: (ctx, { query: { vialsReturned } }) =>
        execute(services, ctx.state.author, async (writer) => {
          const { order, allocation } = await recordNamed(writer.rows, ctx.params.id);
          const recordCount = (await findLive(writer.rows, 'allocations', 'orderId', order.id)).length;
          if (allocation && recordCount > 1) {
            const { batchId, lineId, quantity: base } = allocation;
            const record = { id: order.id, batchId, lineId, base };
            await writer.run(deleteRecord, { ...record, vialsReturned: vialsReturned ?? true });
          } else await writer.run(deleteOrder, { id: order.id, vialsReturned });
          return { message: 'Order record deleted successfully' };
        }),
    }),
  ];
}

async function recordNamed(source: RowSource, id = ''): Promise<TrackingRecord> {
  const record = await findRecord(source, id);
  if (!record) throw new Refusal('not_found', notFound('orders'));
  return record;
}

/** The order's record of a batch or, with none named, any of its records. */
async function recordOfOrder(source: RowSource, orderId: string, batchId?: string): Promise<TrackingRecord> {
  const order = (await followOrder(source, orderId)) as Order;
  const allocations = await findLive(source, 'allocations', 'orderId', order.id);
  const allocation = allocations.find(
    (each) => batchId === undefined || isAt(each, { batchId, lineId: null }),
  );
  return { id: allocation?.id ?? order.id, order, allocation };
}

/** Returns the batch that the record is left with. */
async function changeBatch(
  writer: Writer,
  { id: recordId, order, allocation }: TrackingRecord,
  { batchCode, quantity, force }: BatchChange,
): Promise<string | undefined> {
  if (batchCode?.trim() === '') {
    if (allocation) await removeBatch(writer, allocation);
    return undefined;
  }
  const held = allocation && (await writer.rows.get('batches', allocation.batchId));
  // Its own code means its own batch, even while another batch carries that code too.
  const isHeld = batchCode === undefined || (held && codeKeyOf(held.batchCode) === codeKeyOf(batchCode));
  const batch = isHeld ? held : await batchWithCode(writer.rows, batchCode);
  if (!batch && quantity !== undefined)
    throw new Refusal('invalid', 'A quantity needs a batch code', 'batchCode');
  if (!batch) return undefined;

  const total = quantity ?? allocation?.quantity ?? 1;
  if (batch.id !== allocation?.batchId || total !== allocation.quantity) {
    const packedOn = await shopToday(writer.rows, writer.now);
    await writer.run(
      setRecordBatch,
      { id: order.id, recordId, batchId: batch.id, quantity: total, packedOn },
      { force },
    );
  }
  return batch.id;
}

async function removeBatch(
  writer: Writer,
  { orderId, batchId, lineId, packedOn, quantity }: Allocation,
): Promise<void> {
  await writer.run(packOrder, {
    id: orderId,
    packedOn,
    packings: [{ batchId, lineId, quantity: 0, base: quantity }],
  });
}
