import type { Knex } from 'knex';
import { z } from 'zod';
import { batchWithCode } from '#shared-types/batches/batch-code.ts';
import { Refusal } from '#shared-types/commands/refusal.ts';
import { findLive, notFound } from '#shared-types/commands/transaction.ts';
import type { Order } from '#shared-types/orders/order.ts';
import {
  FREE_WATER_LINE_ID,
  REPLACEMENT_LINE_ID,
  type Allocation,
  type Packing,
} from '#shared-types/packing/allocation.ts';
import { freeWaterLineIdOf, placeOnLine, type LineProgress } from '#shared-types/packing/order-progress.ts';
import { packOrder } from '#shared-types/packing/pack-order.ts';
import { readParcel } from '#shared-types/packing/parcel.ts';
import { vialsOf } from '#shared-types/product-matching/line-text.ts';
import { shopToday } from '#shared-types/settings/read-settings.ts';
import type { StoreLine } from '#shared-types/store/store-order.ts';
import { MAX_QUANTITY } from '#shared-types/values/fields.ts';
import { execute } from '../data/execute.ts';
import { rowsById, selectLive } from '../data/rows.ts';
import type { Writer } from '../data/writer.ts';
import { WARNING } from '../http/errors.ts';
import { jsonBody } from '../http/request-body.ts';
import { route, type Route } from '../http/route.ts';
import type { Services } from '../services.ts';
import { STORE_ID } from '../woocommerce/orders/order-rows.ts';
import { paged, pagingQuery } from './lists.ts';
import { batchReply, presentBatches, type BatchReply } from './presenters.ts';
import { flagField, numberField, requestBody, textField } from './request-fields.ts';

const FREE_WATER_SKU = 'BAC-WATER-FREE';
const QUANTITY_RANGE = 'Quantity must be more than 0 and at most 1,000,000';

function storeIdField(label: string): z.ZodType<number, number | string | null | undefined> {
  const error = `${label} must be the store's id, a whole number`;
  return numberField.pipe(z.int(error).min(1, error));
}

const assignBatchBody = requestBody({
  wooCommerceOrderId: storeIdField('wooCommerceOrderId'),
  lineItemId: storeIdField('lineItemId'),
  productName: textField.describe("Not used: the line's name comes from the store."),
  productSku: textField.describe(`${FREE_WATER_SKU} tells free water from a real line with its id.`),
  quantity: numberField
    .pipe(z.number(QUANTITY_RANGE).positive(QUANTITY_RANGE).max(MAX_QUANTITY, QUANTITY_RANGE).optional())
    .describe("Vials. The line's own quantity, or none, fills the line."),
  batchCode: textField.describe(
    "Replaces the line's batches, or in a bundle those of its product. With none, the line is cleared.",
  ),
  force: flagField,
});
type AssignBatchBody = z.infer<typeof assignBatchBody>;

/** One batch on one line. A line that is split has several, and one that was just cleared has no batch. */
export const lineAssignmentReply = z.object({
  lineItemId: z.int(),
  batchCode: z.string().nullable(),
  batch: batchReply.nullable(),
  quantity: z.int(),
});
type LineAssignmentReply = z.infer<typeof lineAssignmentReply>;

export function lineItemRoutes(services: Services): Route[] {
  return [
    route('GET /api/orders/:orderId/line-items/batches', {
      access: 'staff',
      id: 'listLineAssignments',
      summary: "List the batches on an order's lines",
      params: { orderId: z.int().min(1) },
      query: pagingQuery,
      reply: z.array(lineAssignmentReply),
      async handle(ctx, { query }) {
        const order = await storeOrderWithId(services.db, ctx.params.orderId ?? '');
        const ofLines = selectLive(services.db, 'allocations')
          .where('orderId', order.id)
          .whereNotNull('lineId')
          .whereNot('lineId', REPLACEMENT_LINE_ID);
        const allocations = (await paged(
          query,
          ofLines.orderBy(['lineId', 'createdAt', 'id']),
        )) as Allocation[];
        return presentAssignments(services, allocations);
      },
    }),

    route('POST /api/orders/line-items/assign-batch', {
      access: 'staff',
      id: 'assignBatch',
      summary: 'Give a line a batch, or clear it',
      description: 'Line 999999 is free bacteriostatic water. The same call made twice takes stock once.',
      body: jsonBody(assignBatchBody, { required: ['wooCommerceOrderId', 'lineItemId'] }),
      reply: lineAssignmentReply,
      errors: { 404: 'There is no such order, line or batch code', 409: WARNING },
      async handle(ctx, { body }) {
        const { lineId, assigned } = await execute(services, ctx.state.author, (writer) =>
          assign(writer, body),
        );
        const [reply] = await presentAssignments(services, assigned);
        return reply ?? { lineItemId: lineId, batchCode: null, batch: null, quantity: 0 };
      },
    }),
  ];
}

async function assign(
  writer: Writer,
  body: AssignBatchBody,
): Promise<{ lineId: number; assigned: Allocation[] }> {
  const order = await storeOrderWithId(writer.trx, String(body.wooCommerceOrderId));
  const { lineId, line } = lineMeantBy(body, order);
  const onLine = async (): Promise<Allocation[]> =>
    (await findLive(writer.rows, 'allocations', 'orderId', order.id)).filter(
      (each) => each.lineId === lineId,
    );
  const before = await onLine();
  const batch = body.batchCode?.trim() ? await batchWithCode(writer.rows, body.batchCode) : undefined;
  // A line that the store has dropped can still be cleared.
  if (line === undefined && (batch || before.length === 0))
    throw new Refusal('not_found', `Order ${order.orderNumber} has no line item ${lineId}`, 'lineItemId');

  const { lines } = (await readParcel(writer.rows, order)).progress;
  const place = batch && placeOnLine(lines, lineId, batch.peptideId);
  // In a bundle a batch replaces only those of its own product.
  const replaced = place?.isInBundle ? place.parts.filter((part) => part.lineId === lineId) : before;
  const packings: Packing[] = replaced
    .filter(({ batchId }) => batchId !== batch?.id)
    .map(({ batchId, quantity }) => ({ batchId, lineId, quantity: 0, base: quantity }));
  if (batch) {
    const base = before.find(({ batchId }) => batchId === batch.id)?.quantity;
    packings.push({ batchId: batch.id, lineId, quantity: vialsMeantBy(body, place), base });
  }
  const packedOn = await shopToday(writer.rows, writer.now);
  await writer.run(packOrder, { id: order.id, packedOn, packings }, { force: body.force });
  return { lineId, assigned: (await onLine()).filter(({ batchId }) => batchId === batch?.id) };
}

async function storeOrderWithId(db: Knex, storeId: string): Promise<Order> {
  const [order] = /^\d{1,16}$/.test(storeId)
    ? await selectLive(db, 'orders').whereRaw(`${STORE_ID} = ?`, [storeId])
    : [];
  if (!order) throw new Refusal('not_found', notFound('orders'));
  return order;
}

/** The line is null for free water, and undefined if the order has no such line. */
function lineMeantBy(
  { lineItemId, productSku }: AssignBatchBody,
  order: Order,
): { lineId: number; line: StoreLine | null | undefined } {
  const lines = order.store?.lines ?? [];
  const waterLineId = freeWaterLineIdOf({ lines });
  if (lineItemId === waterLineId || (lineItemId === FREE_WATER_LINE_ID && productSku === FREE_WATER_SKU))
    return { lineId: waterLineId, line: null };
  return { lineId: lineItemId, line: lines.find(({ id }) => id === lineItemId) };
}

function vialsMeantBy({ quantity }: AssignBatchBody, place: LineProgress | undefined): number {
  const isWholeLine = place && (quantity === undefined || quantity === place.line.quantity);
  return isWholeLine ? vialsOf(place.line, place.vialsEach) : Math.ceil(quantity ?? 1);
}

async function presentAssignments(
  services: Services,
  allocations: Allocation[],
): Promise<LineAssignmentReply[]> {
  const batchIds = allocations.map(({ batchId }) => batchId);
  const batches = await rowsById(services.db, 'batches', batchIds);
  const presented = await presentBatches(services, [...batches.values()]);
  return allocations.map(({ lineId, batchId, quantity }) => {
    const batch = presented.get(batchId) as BatchReply;
    return { lineItemId: lineId as number, batchCode: batch.batchCode, batch, quantity };
  });
}
