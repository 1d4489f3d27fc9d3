import type { Knex } from 'knex';
import { editOf } from '#shared-types/commands/edit.ts';
import { Refusal } from '#shared-types/commands/refusal.ts';
import type { RowSource } from '#shared-types/commands/row-source.ts';
import { reportsOf } from '#shared-types/lab-reports/batch-view.ts';
import { editRecall, recallBatch, withdrawRecall } from '#shared-types/recalls/commands.ts';
import { isInForce, recallWords, type RecallWords } from '#shared-types/recalls/recall.ts';
import { historyReply, recallReachReply, type RecallReach } from '#shared-types/recalls/replies.ts';
import { shopToday } from '#shared-types/settings/read-settings.ts';
import { newId } from '#shared-types/values/random.ts';
import { revokedIds } from '../access/revocations.ts';
import { execute } from '../data/execute.ts';
import { databaseSource } from '../data/rows.ts';
import { jsonBody } from '../http/request-body.ts';
import { route, type Route } from '../http/route.ts';
import type { Services } from '../services.ts';
import { readBatchHistory } from './batch-history.ts';
import { recordAt } from './lists.ts';
import { messageReply } from './presenters.ts';
import { requestBody } from './request-fields.ts';
import { readTrace, recallReply, recallsOf, traceReply } from './trace.ts';

const NOT_RECALLED = { 404: 'There is no such batch, or it is not recalled' };

export function recallRoutes(services: Services): Route[] {
  const { db, clock } = services;
  return [
    route('GET /api/batches/:id/trace', {
      access: 'owner',
      id: 'traceBatch',
      summary: 'List the orders that got a batch, and account for its vials',
      reply: traceReply,
      // One snapshot, or packing that lands meanwhile would show as a difference in the ledger.
      handle: (ctx) =>
        db.transaction((trx) => readTrace(trx, ctx.params.id, clock()), {
          isolationLevel: 'repeatable read',
          readOnly: true,
        }),
    }),

    route('GET /api/batches/:id/history', {
      access: 'owner',
      id: 'getBatchHistory',
      summary: 'List all that was done to a batch, newest first',
      reply: historyReply,
      async handle(ctx) {
        const source = databaseSource(db);
        const batch = await recordAt(source, 'batches', ctx.params.id);
        return readBatchHistory(
          db,
          batch.id,
          await recallsOf(source, batch.id),
          await reportsOf(source, batch),
        );
      },
    }),

    route('POST /api/batches/:id/recall', {
      access: 'owner',
      id: 'recallBatch',
      summary: 'Recall a batch',
      description: 'Customers see `publicNotice` at once. Only staff see `reason`.',
      body: jsonBody(requestBody(recallWords.shape)),
      status: 201,
      reply: recallReply,
      handle: (ctx, { body }) =>
        execute(services, ctx.state.author, async (writer) => {
          const { id: batchId } = await recordAt(writer.rows, 'batches', ctx.params.id);
          // A script that lost the reply can ask again.
          const same = (await recallsOf(writer.rows, batchId)).find(
            (each) =>
              isInForce(each) && each.reason === body.reason && each.publicNotice === body.publicNotice,
          );
          if (same) return recallReply.parse(same);
          const id = newId();
          const recalledOn = await shopToday(writer.rows, writer.now);
          await writer.run(recallBatch, { ...body, id, batchId, recalledOn });
          return recallReply.parse(await recordAt(writer.rows, 'recalls', id));
        }),
    }),

    route('PUT /api/batches/:id/recall', {
      access: 'owner',
      id: 'editRecall',
      summary: "Correct a recall's notice or reason",
      description: 'The recall keeps its date, and the marks of who has been contacted.',
      body: jsonBody(requestBody(recallWords.partial().shape)),
      reply: recallReply,
      errors: NOT_RECALLED,
      handle: (ctx, { body }) =>
        execute(services, ctx.state.author, async (writer) => {
          const [id] = await idsInForce(writer.rows, ctx.params.id);
          await writer.run(editRecall, editOf<RecallWords>(await recordAt(writer.rows, 'recalls', id), body));
          return recallReply.parse(await recordAt(writer.rows, 'recalls', id));
        }),
    }),

    route('DELETE /api/batches/:id/recall', {
      access: 'owner',
      id: 'withdrawRecall',
      summary: "Withdraw a batch's recall",
      reply: messageReply,
      errors: NOT_RECALLED,
      handle: (ctx) =>
        execute(services, ctx.state.author, async (writer) => {
          for (const id of await idsInForce(writer.rows, ctx.params.id))
            await writer.run(withdrawRecall, { id });
          return { message: 'Recall withdrawn' };
        }),
    }),

    route('GET /api/batches/:id/recall/reach', {
      access: 'owner',
      id: 'getRecallReach',
      summary: 'List the tablets, and whether each has received the recall',
      reply: recallReachReply,
      errors: NOT_RECALLED,
      handle: async (ctx) => readReach(db, await idsInForce(databaseSource(db), ctx.params.id)),
    }),
  ];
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
    .whereNotIn('id', revokedIds(db))
    .whereNotNull('pulledVersion')
    .orderBy(['name', 'id'])
    .select('id', 'name', 'lastSyncAt', db.raw('"pulledVersion" >= ? as "hasReceived"', [firstVersion]));
}
