import { z } from 'zod';
import { batchWithCode, codeKeyOf } from '#shared-types/batches/batch-code.ts';
import { editOf } from '#shared-types/commands/edit.ts';
import { parseOrRefuse, Refusal } from '#shared-types/commands/refusal.ts';
import type { RowSource } from '#shared-types/commands/row-source.ts';
import { findLive, notFound } from '#shared-types/commands/store.ts';
import type { Allocation } from '#shared-types/orders/allocation.ts';
import { deleteOrder, deleteRecord } from '#shared-types/orders/delete-order.ts';
import { editOrder } from '#shared-types/orders/edit-order.ts';
import { followOrder } from '#shared-types/orders/find-order.ts';
import type { Order, OrderFields } from '#shared-types/orders/order.ts';
import { packOrder } from '#shared-types/orders/pack-order.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { setRecordBatch } from '#shared-types/orders/set-record-batch.ts';
import { shopToday } from '#shared-types/settings/shop-today.ts';
import { newId, newToken } from '#shared-types/values/random.ts';
import { readJson } from '../http/body.ts';
import type { AdminRouter } from '../http/routers.ts';
import type { Services } from '../services.ts';
import { execute } from '../store/execute.ts';
import type { Writer } from '../store/writer.ts';
import { dateField, flagField, numberField, requestBody, textField } from './request-fields.ts';
import { requireFields } from './required-fields.ts';
import { findRecord, presentRecord, sendRecords, type TrackingRecord } from './tracking-records.ts';

export const trackingBody = requestBody({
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

export const deletionQuery = z.object({
  vialsReturned: flagField.describe('False if the vials stay with the customer, and so out of stock'),
});

const NO_NUMBER = 'Please fill in order number';

export function addTrackingRoutes(router: AdminRouter, services: Services): void {
  router.get('/api/coa-tracking', (ctx) => sendRecords(services, ctx));

  router.post('/api/coa-tracking', async (ctx) => {
    const body = parseOrRefuse(trackingBody, await readJson(ctx));
    requireFields(body, ['orderNumber'], NO_NUMBER);
    const { batchCode, quantity, force, ...fields } = body;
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
    ctx.status = 201;
    ctx.body = await presentRecord(services, record);
  });

  router.put('/api/coa-tracking/:id', async (ctx) => {
    const body = parseOrRefuse(trackingBody, await readJson(ctx));
    if (body.orderNumber !== undefined) requireFields(body, ['orderNumber'], NO_NUMBER);
    const { batchCode, quantity, force, orderDate, ...fields } = body;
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
    ctx.body = await presentRecord(services, record);
  });

  router.delete('/api/coa-tracking/:id', async (ctx) => {
    const { vialsReturned } = parseOrRefuse(deletionQuery, ctx.query);
    await execute(services, ctx.state.author, async (writer) => {
      const { order, allocation } = await recordNamed(writer.rows, ctx.params.id);
      const recordCount = (await findLive(writer.rows, 'allocations', 'orderId', order.id)).length;
      if (allocation && recordCount > 1) {
        const { batchId, lineId, quantity: base } = allocation;
        await writer.run(deleteRecord, {
          id: order.id,
          batchId,
          lineId,
          base,
          vialsReturned: vialsReturned ?? true,
        });
      } else await writer.run(deleteOrder, { id: order.id, vialsReturned });
    });
    ctx.body = { message: 'Order record deleted successfully' };
  });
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
  const allocation = allocations.find((each) => batchId === undefined || each.batchId === batchId);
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
