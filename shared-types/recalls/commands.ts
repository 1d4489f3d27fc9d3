import { z } from 'zod';
import { getOrRestoreBatch } from '../batches/delete-batch.ts';
import { flagUnseenPacking } from '../batches/unfit-items.ts';
import { defineCommand } from '../commands/command.ts';
import { editInput, mergeEdit } from '../commands/edit.ts';
import { Refusal, UnknownRow } from '../commands/refusal.ts';
import { isLive } from '../commands/row-source.ts';
import { deleteRow } from '../commands/tombstones.ts';
import { mustGet, mustGetEvenDeleted } from '../commands/transaction.ts';
import { calendarDate, rowId } from '../values/fields.ts';
import { isInForce, RECALL_LABELS, recallFields, recallWords } from './recall.ts';

export const recallBatch = defineCommand({
  name: 'recalls.create',
  title: 'Recall a batch',
  input: recallFields.extend({ id: rowId, recalledOn: calendarDate('Recall date') }),
  logged: 'for ever',
  // A tablet repeats the recalls that no log can bring back, which mostly changes nothing.
  allowsPacker: async ({ id }, rows) => (await rows.get('recalls', id)) !== undefined,
  async run(tx, recall) {
    if (await tx.get('recalls', recall.id)) return;
    flagUnseenPacking(tx, await getOrRestoreBatch(tx, recall.batchId, 'it was recalled'), 'recalled');
    tx.create('recalls', { ...recall, withdrawnAt: null });
  },
});

/** The recall stays in force throughout, and keeps its date and its marks. */
export const editRecall = defineCommand({
  name: 'recalls.edit',
  title: 'Edit a recall',
  input: editInput(recallWords),
  logged: 'for ever',
  async run(tx, edit) {
    const recall = await mustGet(tx, 'recalls', edit.id);
    const { batchCode } = await mustGetEvenDeleted(tx, 'batches', recall.batchId);
    const title = `The recall of batch ${batchCode}`;
    const target = { table: 'recalls', title, labels: RECALL_LABELS, commands: 'recalls' } as const;
    tx.put('recalls', mergeEdit(tx, recall, edit, target));
  },
});

export const withdrawRecall = defineCommand({
  name: 'recalls.withdraw',
  title: 'Withdraw a recall',
  input: z.object({ id: rowId }),
  logged: 'for ever',
  async run(tx, { id }) {
    const recall = await mustGet(tx, 'recalls', id);
    if (isInForce(recall)) tx.put('recalls', { ...recall, withdrawnAt: tx.at });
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
  async run(tx, { id: recallId, orderIds, isContacted }) {
    await mustGet(tx, 'recalls', recallId);
    for (const orderId of orderIds) {
      if (!(await tx.get('orders', orderId))) throw new UnknownRow('Order');
      const id = `${recallId}:${orderId}`;
      if (!rowId.safeParse(id).success)
        throw new Refusal('invalid', 'The ids of the recall and the order are too long');
      const mark = await tx.get('recallContacts', id);
      if (isContacted && !(mark && isLive(mark))) tx.create('recallContacts', { id, recallId, orderId });
      if (!isContacted && mark) deleteRow(tx, 'recallContacts', mark);
    }
  },
});

export const recallCommands = [recallBatch, editRecall, withdrawRecall, markContacted];
