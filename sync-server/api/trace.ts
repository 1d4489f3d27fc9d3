import type { Knex } from 'knex';
import { z } from 'zod';
import { verdictOf, VERDICTS } from '#shared-types/batches/verdict.ts';
import type { RowSource } from '#shared-types/commands/row-source.ts';
import type { Order } from '#shared-types/orders/order.ts';
import type { Allocation } from '#shared-types/packing/allocation.ts';
import {
  isInForce,
  newestFirst,
  recallRow,
  type Recall,
  type RecallContact,
} from '#shared-types/recalls/recall.ts';
import { recipientsOf, type Recipient } from '#shared-types/recalls/recipients.ts';
import { readVialLedger, vialLedger } from '#shared-types/recalls/vial-ledger.ts';
import { shopToday } from '#shared-types/settings/read-settings.ts';
import { databaseSource, rowsById, selectLive, selectRows } from '../data/rows.ts';
import { recordAt } from './lists.ts';

export const recallReply = recallRow.omit({ deletedAt: true });

export const traceReply = z.object({
  batchId: z.string(),
  batchCode: z.string(),
  verdict: z.enum(VERDICTS),
  orders: z.array(
    z.object({
      orderId: z.string(),
      orderNumber: z.string(),
      customerName: z.string(),
      customerEmail: z.string(),
      orderDate: z.string(),
      packedOn: z.string(),
      quantity: z.int().describe('Vials sent, replacements included'),
      returned: z.int().describe('How many of them were recorded as returns'),
      deleted: z.boolean().describe('The order, or its record of this batch, was deleted'),
      vialsReturned: z.boolean().describe('It was deleted, and its vials went back in stock'),
      contacted: z.boolean().describe('Whether the customer has been told of the recall in force'),
    }),
  ),
  ledger: vialLedger,
  recalls: z.array(recallReply).describe('Withdrawn ones included'),
});

export async function recallsOf(source: RowSource, batchId: string): Promise<Recall[]> {
  const recalls = await source.findBy('recalls', 'batchId', batchId);
  return recalls.sort(newestFirst);
}

export async function readTrace(
  db: Knex,
  id: string | undefined,
  now: Date,
): Promise<z.infer<typeof traceReply>> {
  const source = databaseSource(db);
  const batch = await recordAt(source, 'batches', id);
  const recalls = await recallsOf(source, batch.id);
  const recipients = await readRecipients(db, batch.id, recalls.filter(isInForce));
  return {
    batchId: batch.id,
    batchCode: batch.batchCode,
    verdict: verdictOf(batch, recalls.some(isInForce), await shopToday(source, now)),
    orders: recipients.map(({ order, quantity, returned, packedOn, isDeleted, vialsReturned, marks }) => ({
      orderId: order.id,
      orderNumber: order.orderNumber,
      customerName: order.customerName,
      customerEmail: order.customerEmail,
      orderDate: order.orderDate,
      packedOn,
      quantity,
      returned,
      deleted: isDeleted,
      vialsReturned,
      contacted: marks.length > 0,
    })),
    ledger: await readVialLedger(source, batch),
    recalls: recalls.map((recall) => recallReply.parse(recall)),
  };
}

async function readRecipients(db: Knex, batchId: string, recalls: Recall[]): Promise<Recipient[]> {
  const allocations = (await selectRows(db, 'allocations').where('batchId', batchId)) as Allocation[];
  const recallIds = recalls.map(({ id }) => id);
  const marks = (await selectLive(db, 'recallContacts').whereIn('recallId', recallIds)) as RecallContact[];
  const orders = new Map<string, Order>();
  for (let ids = [...allocations, ...marks].map(({ orderId }) => orderId); ids.length > 0;) {
    const found = [...(await rowsById(db, 'orders', ids)).values()];
    for (const order of found) orders.set(order.id, order);
    ids = found.flatMap(({ mergedInto }) => mergedInto ?? []);
  }
  return recipientsOf(allocations, marks, (id) => orders.get(id));
}
