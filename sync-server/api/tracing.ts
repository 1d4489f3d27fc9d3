import type { Knex } from 'knex';
import { z } from 'zod';
import { verdictOf, VERDICTS } from '#shared-types/batches/verdict.ts';
import { editOf } from '#shared-types/commands/edit.ts';
import { parseOrRefuse, Refusal } from '#shared-types/commands/refusal.ts';
import type { RowSource } from '#shared-types/commands/row-source.ts';
import type { Allocation } from '#shared-types/orders/allocation.ts';
import type { Order } from '#shared-types/orders/order.ts';
import { editRecall, recallBatch, withdrawRecall } from '#shared-types/recalls/commands.ts';
import {
  isInForce,
  newestFirst,
  recallRow,
  recallWords,
  type Recall,
  type RecallContact,
  type RecallWords,
} from '#shared-types/recalls/recall.ts';
import { recipientsOf, type Recipient } from '#shared-types/recalls/recipients.ts';
import type { RecallReach } from '#shared-types/recalls/replies.ts';
import { readVialLedger, vialLedger } from '#shared-types/recalls/vial-ledger.ts';
import { shopToday } from '#shared-types/settings/shop-today.ts';
import { newId } from '#shared-types/values/random.ts';
import { readJson } from '../http/body.ts';
import type { AdminRouter } from '../http/routers.ts';
import type { Services } from '../services.ts';
import { execute } from '../store/execute.ts';
import { databaseSource, rowsById, selectLive, selectRows } from '../store/rows.ts';
import { readBatchHistory } from './batch-history.ts';
import { recordAt } from './lists.ts';
import { requestBody } from './request-fields.ts';

export const recallBody = requestBody(recallWords.shape);
export const recallEditBody = requestBody(recallWords.partial().shape);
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
      quantity: z.int(),
      deleted: z.boolean().describe('The order, or its record of this batch, was deleted'),
      vialsReturned: z.boolean().describe('It was deleted, and its vials went back in stock'),
      contacted: z.boolean().describe('Whether the customer has been told of the recall in force'),
    }),
  ),
  ledger: vialLedger,
  recalls: z.array(recallReply).describe('Withdrawn ones included'),
});

export function addTracingRoutes(router: AdminRouter, services: Services): void {
  const { db, clock } = services;

  router.post('/api/batches/:id/recall', async (ctx) => {
    const body = parseOrRefuse(recallBody, await readJson(ctx));
    const recall = await execute(services, ctx.state.author, async (writer) => {
      const { id: batchId } = await recordAt(writer.rows, 'batches', ctx.params.id);
      // A script that lost the reply can ask again.
      const same = (await recallsOf(writer.rows, batchId)).find(
        (each) => isInForce(each) && each.reason === body.reason && each.publicNotice === body.publicNotice,
      );
      if (same) return same;
      const id = newId();
      const recalledOn = await shopToday(writer.rows, writer.now);
      await writer.run(recallBatch, { ...body, id, batchId, recalledOn });
      return recordAt(writer.rows, 'recalls', id);
    });
    ctx.status = 201;
    ctx.body = recallReply.parse(recall);
  });

  router.put('/api/batches/:id/recall', async (ctx) => {
    const body = parseOrRefuse(recallEditBody, await readJson(ctx));
    const recall = await execute(services, ctx.state.author, async (writer) => {
      const [id] = await idsInForce(writer.rows, ctx.params.id);
      await writer.run(editRecall, editOf<RecallWords>(await recordAt(writer.rows, 'recalls', id), body));
      return recordAt(writer.rows, 'recalls', id);
    });
    ctx.body = recallReply.parse(recall);
  });

  router.delete('/api/batches/:id/recall', async (ctx) => {
    await execute(services, ctx.state.author, async (writer) => {
      for (const id of await idsInForce(writer.rows, ctx.params.id)) await writer.run(withdrawRecall, { id });
    });
    ctx.body = { message: 'Recall withdrawn' };
  });

  router.get('/api/batches/:id/recall/reach', async (ctx) => {
    ctx.body = await readReach(db, await idsInForce(databaseSource(db), ctx.params.id));
  });

  router.get('/api/batches/:id/trace', async (ctx) => {
    // One snapshot, or packing that lands meanwhile would show as a difference in the ledger.
    ctx.body = await db.transaction((trx) => readTrace(trx, ctx.params.id, clock()), {
      isolationLevel: 'repeatable read',
      readOnly: true,
    });
  });

  router.get('/api/batches/:id/history', async (ctx) => {
    const source = databaseSource(db);
    const { id } = await recordAt(source, 'batches', ctx.params.id);
    ctx.body = await readBatchHistory(db, id, await recallsOf(source, id));
  });
}

async function recallsOf(source: RowSource, batchId: string): Promise<Recall[]> {
  const recalls = await source.findBy('recalls', 'batchId', batchId);
  return recalls.sort(newestFirst);
}

/** Two tablets can each recall one batch, so there may be several: customers see the first. None is a 404. */
async function idsInForce(source: RowSource, batchId: string | undefined): Promise<string[]> {
  const batch = await recordAt(source, 'batches', batchId);
  const recalls = (await recallsOf(source, batch.id)).filter(isInForce);
  if (recalls.length === 0) throw new Refusal('not_found', `Batch ${batch.batchCode} is not recalled`);
  return recalls.map(({ id }) => id);
}

/** Any one of the recalls stops a tablet's packing. Scripts never pull, and so are not listed. */
async function readReach(db: Knex, recallIds: string[]): Promise<RecallReach> {
  // An edit gives the row a later version, so its receipt tells when it was made.
  const firstVersion = db.raw('least(?, ?)', [
    db('recalls').whereIn('id', recallIds).min('version'),
    db('receipts')
      .whereIn('subjectId', recallIds)
      .where({ name: recallBatch.name, outcome: 'applied' })
      .min('version'),
  ]);
  return db('devices')
    .whereNull('revokedAt')
    .whereNotNull('pulledVersion')
    .orderBy(['name', 'id'])
    .select('id', 'name', 'lastSyncAt', db.raw('"pulledVersion" >= ? as "hasReceived"', [firstVersion]));
}

async function readTrace(db: Knex, id: string | undefined, now: Date): Promise<z.infer<typeof traceReply>> {
  const source = databaseSource(db);
  const batch = await recordAt(source, 'batches', id);
  const recalls = await recallsOf(source, batch.id);
  const recipients = await readRecipients(db, batch.id, recalls.filter(isInForce));
  return {
    batchId: batch.id,
    batchCode: batch.batchCode,
    verdict: verdictOf(batch, recalls.some(isInForce), await shopToday(source, now)),
    orders: recipients.map(({ order, quantity, packedOn, isDeleted, vialsReturned, marks }) => ({
      orderId: order.id,
      orderNumber: order.orderNumber,
      customerName: order.customerName,
      customerEmail: order.customerEmail,
      orderDate: order.orderDate,
      packedOn,
      quantity,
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
