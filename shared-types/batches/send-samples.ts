import { z } from 'zod';
import { defineCommand, type InputOf } from '../commands/command.ts';
import { editInput, editOf } from '../commands/edit.ts';
import type { RowSource } from '../commands/row-source.ts';
import { mustGet } from '../commands/transaction.ts';
import { itemsOfBatch } from '../inventory/batch-stock.ts';
import { removeStock } from '../inventory/commands.ts';
import { recountNotice } from '../inventory/move-stock.ts';
import { formatDate } from '../values/calendar-date.ts';
import { calendarDate, requiredText, wholeNumber } from '../values/fields.ts';
import { batchFields } from './batch-fields.ts';
import type { Batch } from './batch.ts';
import { editBatch } from './edit-batch.ts';
import { hasLabEvidence } from './lab-evidence.ts';

export const dispatchFields = z.object({
  vials: wholeNumber('Vials', 1),
  labName: requiredText('Lab name', 200),
  sentOn: calendarDate('Date sent'),
});
type Dispatch = z.infer<typeof dispatchFields>;

const editedFields = batchFields.pick({ status: true, labName: true, labDispatchDate: true });

export const sendSamples = defineCommand({
  name: 'batches.sendSamples',
  title: 'Send samples to the lab',
  input: editInput(editedFields).extend({
    ...dispatchFields.shape,
    /** How many vials had gone to labs, as far as its author knew. */
    seenSampled: z.int(),
  }),
  async run(tx, { vials, labName, sentOn, seenSampled, ...edit }) {
    const batch = await mustGet(tx, 'batches', edit.id);
    const sampled = await vialsSampled(tx, batch);
    if (sampled > 0 || batch.labDispatchDate !== null)
      tx.ask('Samples have gone to a lab before. These will be booked as well.');
    if (Object.keys(edit.changes).length > 0) await editBatch.run(tx, edit);

    const [item] = (await itemsOfBatch(tx, batch)).toSorted((a, b) => b.stockLevel - a.stockLevel);
    if (!item) return;
    // Two people who record samples unseen by each other most likely mean one parcel, so the larger number stays.
    const unseen = Math.max(0, sampled - seenSampled);
    const notes = `Sent to ${labName} on ${formatDate(sentOn)}`;
    if (vials > unseen)
      await removeStock.run(tx, { id: item.id, quantity: vials - unseen, reason: 'lab_sample', notes });
    if (unseen > 0)
      tx.flag(await recountNotice(tx, item, 'lab samples were recorded on two devices, and booked once'));
  },
});

/**
 * The input for someone who has `shown` in front of them. Only a pending batch changes its status. For a retest the
 * lab and an earlier date stay too, since they stand beside the results that the batch already has.
 */
export async function samplesOf(
  source: RowSource,
  shown: Batch,
  dispatch: Dispatch,
): Promise<InputOf<typeof sendSamples>> {
  const edit = editOf<z.infer<typeof editedFields>>(shown, {
    ...(shown.status === 'pending' && { status: 'testing' }),
    ...(!hasLabEvidence(shown) && { labName: dispatch.labName }),
    ...((!hasLabEvidence(shown) || shown.labDispatchDate === null) && { labDispatchDate: dispatch.sentOn }),
  });
  return { ...edit, ...dispatch, seenSampled: await vialsSampled(source, shown) };
}

async function vialsSampled(source: RowSource, batch: Batch): Promise<number> {
  let vials = 0;
  for (const { id } of await itemsOfBatch(source, batch)) {
    for (const { reason, delta } of await source.findBy('movements', 'itemId', id))
      if (reason === 'lab_sample') vials -= delta;
  }
  return vials;
}
