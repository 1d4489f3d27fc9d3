import type { Knex } from 'knex';
import type { Context } from 'koa';
import { z } from 'zod';
import { isLive, type RowSource } from '#shared-types/commands/row-source.ts';
import { findLive } from '#shared-types/commands/transaction.ts';
import { followOrder } from '#shared-types/orders/find-order.ts';
import type { Order, OrderFields } from '#shared-types/orders/order.ts';
import type { Allocation } from '#shared-types/packing/allocation.ts';
import { rowsById } from '../data/rows.ts';
import type { Services } from '../services.ts';
import { paged, sendLongList, type Paging } from './lists.ts';
import { batchReply, presentBatches } from './presenters.ts';

export const trackingReply = z.object({
  id: z.string(),
  orderId: z.string().describe('The same in all the records of one order'),
  orderNumber: z.string(),
  batchCode: z.string().describe('Empty when the order has no batch'),
  batch: batchReply.nullable(),
  quantity: z.int().nullable(),
  customerName: z.string().nullable(),
  customerEmail: z.string().nullable(),
  orderDate: z.iso.date(),
  createdAt: z.iso.datetime(),
  notes: z
    .string()
    .nullable()
    .describe("The customer can read these, with the order's email or its packing slip"),
  staffNote: z.string().nullable().describe('Only staff see it'),
});
type TrackingReply = z.infer<typeof trackingReply>;

/** One batch of one order, or an order that has none. */
export interface TrackingRecord {
  id: string;
  order: Order;
  allocation: Allocation | undefined;
}

/** What a reply needs of a record. */
interface RecordLine extends OrderFields {
  id: string;
  orderId: string;
  createdAt: string;
  batchId: string | null;
  quantity: number | null;
}

/** The record that an id leads to today, after its batch was changed or taken away, or its order merged. */
export async function findRecord(source: RowSource, id: string): Promise<TrackingRecord | undefined> {
  const named = await source.get('allocations', id);
  const order = await followOrder(source, named?.orderId ?? id);
  if (!order || !isLive(order) || order.listing !== 'listed') return undefined;
  if (named && isLive(named)) return { id, order, allocation: named };

  const allocations = await findLive(source, 'allocations', 'orderId', order.id);
  if (allocations.length === 0) return { id, order, allocation: undefined };
  // An old id never resolves to the order's other records, or a repeated DELETE would delete one of them.
  const [heir, rival] = named ? allocations.filter((each) => isSuccessor(each, named)) : allocations;
  return heir && !rival ? { id: heir.id, order, allocation: heir } : undefined;
}

function isSuccessor(allocation: Allocation, removed: Allocation): boolean {
  const wasMerged = allocation.orderId !== removed.orderId;
  return allocation.batchId === removed.batchId && (wasMerged || allocation.lineId === removed.lineId);
}

/** Newest order first. An order that lost its last batch keeps that record's id. */
export async function sendRecords(
  services: Services,
  ctx: Pick<Context, 'type' | 'body'>,
  paging: Paging,
): Promise<void> {
  const { db } = services;
  const lastRemoved = db('allocations as removed')
    .select('removed.id')
    .where('removed.orderId', db.ref('orders.id'))
    .orderBy('removed.version', 'desc')
    .limit(1);
  const query = db('orders')
    .leftJoin('allocations', (join: Knex.JoinClause) =>
      join.on('allocations.orderId', 'orders.id').onNull('allocations.deletedAt'),
    )
    .where({ listing: 'listed', 'orders.deletedAt': null })
    .orderBy('orders.createdAt', 'desc')
    .orderBy(['orders.id', 'allocations.createdAt', 'allocations.id'])
    .select<RecordLine[]>(
      db.raw('coalesce(allocations.id, ?, orders.id) as id', [lastRemoved]),
      'orders.id as orderId',
      'orders.createdAt',
      'orderNumber',
      'customerName',
      'customerEmail',
      'orderDate',
      'notes',
      'staffNote',
      'batchId',
      'quantity',
    );
  const lines = await paged(paging, query);
  const present = await presenterOf(services, lines);
  sendLongList(ctx, lines, (some) => some.map(present));
}

export async function presentRecord(
  services: Services,
  { id, order, allocation }: TrackingRecord,
): Promise<TrackingReply> {
  const packed = { batchId: allocation?.batchId ?? null, quantity: allocation?.quantity ?? null };
  const line = { ...order, ...packed, id, orderId: order.id };
  return (await presenterOf(services, [line]))(line);
}

async function presenterOf(
  services: Services,
  lines: RecordLine[],
): Promise<(line: RecordLine) => TrackingReply> {
  const batchIds = lines.flatMap(({ batchId }) => batchId ?? []);
  const stored = await rowsById(services.db, 'batches', batchIds);
  const batches = await presentBatches(services, [...stored.values()]);
  return (line) => {
    const batch = batches.get(line.batchId ?? '') ?? null;
    return {
      id: line.id,
      orderId: line.orderId,
      orderNumber: line.orderNumber,
      batchCode: batch?.batchCode ?? '',
      batch,
      quantity: line.quantity,
      customerName: line.customerName || null,
      customerEmail: line.customerEmail || null,
      orderDate: line.orderDate,
      createdAt: line.createdAt,
      notes: line.notes || null,
      staffNote: line.staffNote || null,
    };
  };
}
