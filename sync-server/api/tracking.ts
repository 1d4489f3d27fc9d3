import { batchWithCode } from '#shared-types/batches/batch-code.ts';
import { parseOrRefuse } from '#shared-types/commands/refusal.ts';
import { findLive } from '#shared-types/commands/store.ts';
import type { Allocation } from '#shared-types/orders/allocation.ts';
import { followOrder } from '#shared-types/orders/find-order.ts';
import type { Order } from '#shared-types/orders/order.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { newId, newToken } from '#shared-types/values/random.ts';
import { readJson } from '../http/body.ts';
import type { AdminRouter } from '../http/routers.ts';
import type { Services } from '../services.ts';
import { execute } from '../store/execute.ts';
import { rowsById } from '../store/rows.ts';
import { shopToday } from '../store/shop-today.ts';
import { presentBatches } from './presenters.ts';
import { dateField, flagField, numberField, requestBody, textField } from './request-fields.ts';
import { requireFields } from './required-fields.ts';

export const trackingBody = requestBody({
  orderNumber: textField,
  batchCode: textField,
  customerName: textField,
  customerEmail: textField,
  orderDate: dateField,
  notes: textField,
  quantity: numberField,
  force: flagField,
});

/** One batch of one order, or an order that has none. */
interface TrackingRecord {
  order: Order;
  allocation: Allocation | undefined;
}

export function addTrackingRoutes(router: AdminRouter, services: Services): void {
  router.post('/api/coa-tracking', async (ctx) => {
    const body = parseOrRefuse(trackingBody, await readJson(ctx));
    requireFields(body, ['orderNumber'], 'Please fill in order number');
    const { batchCode, quantity, force, ...fields } = body;
    const record = await execute(services, ctx.state.author, async (writer) => {
      const batch = batchCode?.trim() ? await batchWithCode(writer.rows, batchCode) : undefined;
      const today = await shopToday(writer.rows, writer.now);
      const id = newId();
      const batches = batch ? [{ batchId: batch.id, quantity }] : [];
      await writer.run(
        recordOrder,
        {
          ...fields,
          id,
          slipToken: newToken(),
          orderDate: fields.orderDate ?? today,
          packedOn: today,
          batches,
        },
        { force },
      );
      const order = (await followOrder(writer.rows, id)) as Order;
      const allocations = await findLive(writer.rows, 'allocations', 'orderId', order.id);
      return { order, allocation: allocations.find((allocation) => allocation.batchId === batch?.id) };
    });
    ctx.status = 201;
    [ctx.body] = await presentRecords(services, [record]);
  });
}

async function presentRecords(services: Services, records: TrackingRecord[]): Promise<object[]> {
  const batches = await rowsById(
    services.db,
    'batches',
    records.flatMap(({ allocation }) => allocation?.batchId ?? []),
  );
  const presented = await presentBatches(services, [...batches.values()]);
  return records.map(({ order, allocation }) => ({
    id: allocation?.id ?? order.id,
    orderNumber: order.orderNumber,
    batchCode: (allocation && batches.get(allocation.batchId)?.batchCode) ?? '',
    batch: (allocation && presented.get(allocation.batchId)) ?? null,
    quantity: allocation?.quantity ?? 0,
    customerName: order.customerName || null,
    customerEmail: order.customerEmail || null,
    orderDate: order.orderDate,
    createdAt: order.createdAt,
    notes: order.notes || null,
  }));
}
