import { z } from 'zod';
import { getBatchAlive } from '../batches/delete-batch.ts';
import { defineCommand } from '../commands/command.ts';
import { Refusal, UnknownRow } from '../commands/refusal.ts';
import { isLive } from '../commands/row-source.ts';
import { mustGet } from '../commands/store.ts';
import { calendarDate, rowId } from '../values/fields.ts';
import { isInForce, recallFields, recallRow } from './recall.ts';

export const recallBatch = defineCommand({
  name: 'recalls.create',
  title: 'Recall a batch',
  input: recallFields.extend({ id: rowId, recalledOn: calendarDate('Recall date') }),
  async run(store, recall) {
    // After a restore, another tablet may already have re-asserted it.
    if (await store.get('recalls', recall.id)) return;
    await getBatchAlive(store, recall.batchId, 'it was recalled');
    store.create('recalls', { ...recall, withdrawnAt: null });
  },
});

export const withdrawRecall = defineCommand({
  name: 'recalls.withdraw',
  title: 'Withdraw a recall',
  input: z.object({ id: rowId }),
  async run(store, { id }) {
    const recall = await mustGet(store, 'recalls', id);
    if (isInForce(recall)) store.put('recalls', { ...recall, withdrawnAt: store.at });
  },
});

/** After a restore, each tablet hands back every recall that it holds, whoever made it. */
export const reassertRecall = defineCommand({
  name: 'recalls.reassert',
  title: 'Hand a recall back after a restore',
  // With no `id` of its own, so that waiting for its batch does not hold back the journal's copy of the recall.
  input: z.object({ recall: recallRow }),
  async run(store, { recall: held }) {
    const stored = await store.get('recalls', held.id);
    if (stored)
      return store.put('recalls', { ...stored, withdrawnAt: stored.withdrawnAt ?? held.withdrawnAt });
    await getBatchAlive(store, held.batchId, 'it was recalled');
    store.put('recalls', { ...held, deletedAt: null });
  },
});

export const MAX_MARKS_AT_ONCE = 500;

/**
 * A mark's id is made of its recall's and its order's, so two tablets that mark one customer write one row.
 * It stays on the order that it named, and readers follow that order through any merge.
 */
export const markContacted = defineCommand({
  name: 'recalls.markContacted',
  title: 'Mark customers as contacted about a recall',
  input: z.object({
    id: rowId,
    orderIds: z.array(rowId).min(1).max(MAX_MARKS_AT_ONCE),
    isContacted: z.boolean(),
  }),
  async run(store, { id: recallId, orderIds, isContacted }) {
    await mustGet(store, 'recalls', recallId);
    for (const orderId of orderIds) {
      if (!(await store.get('orders', orderId))) throw new UnknownRow('Order');
      const id = `${recallId}:${orderId}`;
      if (!rowId.safeParse(id).success)
        throw new Refusal('invalid', 'The ids of the recall and the order are too long');
      const mark = await store.get('recallContacts', id);
      if (isContacted && !(mark && isLive(mark))) store.create('recallContacts', { id, recallId, orderId });
      if (!isContacted && mark && isLive(mark)) store.put('recallContacts', { ...mark, deletedAt: store.at });
    }
  },
});

export const recallCommands = [recallBatch, withdrawRecall, reassertRecall, markContacted];
