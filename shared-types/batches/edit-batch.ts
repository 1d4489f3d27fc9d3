import { z } from 'zod';
import { defineCommand } from '../commands/command.ts';
import { clashNotice, editInput, isSame, mergeEdit, type EditTarget } from '../commands/edit.ts';
import { including, stampedBy } from '../commands/stamps.ts';
import { mustGet } from '../commands/transaction.ts';
import { correctInventory } from '../inventory/correct-inventory.ts';
import { saveThroughView } from '../lab-reports/view-edits.ts';
import { allowedStatus } from './approval.ts';
import { BATCH_LABELS, batchFields, type BatchFields, type BatchStatus } from './batch-fields.ts';
import { askAboutBatch } from './batch-questions.ts';
import { expiresBeforeMade, refuseImpossibleDates, type Batch } from './batch.ts';
import { isNewFailure } from './lab-tests.ts';
import { flagUnseenFailure, flagUnseenPacking } from './unfit-items.ts';
import { EVIDENCE_FIELDS } from './verdict.ts';

const STATUSES_BEST_FIRST: BatchStatus[] = ['approved', 'testing', 'pending', 'expired', 'rejected'];

export const editBatch = defineCommand({
  name: 'batches.edit',
  title: 'Edit a batch',
  input: editInput(batchFields).extend({
    /** Carries a corrected quantity, price or seller over to its inventory item. */
    withInventory: z.boolean().optional(),
  }),
  async run(tx, edit) {
    const batch = await mustGet(tx, 'batches', edit.id);
    const crossed = tx.crossed(including(EVIDENCE_FIELDS, batch.stamps), edit.stamps);
    const target: EditTarget<BatchFields> = {
      table: 'batches',
      title: `Batch ${batch.batchCode}`,
      labels: BATCH_LABELS,
      crossed,
      prefersArriving: (field, arriving) => isMoreCautious(batch, field, arriving),
    };

    const merged = mergeEdit(tx, batch, edit, target);
    if (tx.phase === 'entry') refuseImpossibleDates(merged);
    else if (expiresBeforeMade(merged)) {
      // Two edits were each valid alone. The earlier expiry stays, and the manufacture date is moved to fit.
      const kept = batch.manufactureDate <= merged.expiryDate ? batch.manufactureDate : merged.expiryDate;
      tx.flag(clashNotice(target, batch.id, 'manufactureDate', [kept, merged.manufactureDate]));
      merged.manufactureDate = kept;
    }
    await askAboutBatch(tx, merged, batch);
    if (edit.withInventory) await correctInventory(tx, batch, merged);
    const shown = await saveThroughView(tx, merged, batch);
    const written = EVIDENCE_FIELDS.filter(
      (field) => edit.changes[field] !== undefined || !isSame(shown[field], batch[field]),
    );
    const stamps = stampedBy(tx.commandId, batch.stamps, written);
    tx.put('batches', { ...shown, status: await allowedStatus(tx, shown, batch.status), stamps });
    if (edit.changes.status === 'rejected') flagUnseenPacking(tx, batch, 'rejected');
    else flagUnseenFailure(tx, batch, shown);
  },
});

/** Where the verdict is at stake, the same value wins whichever edit arrives first. */
function isMoreCautious(batch: Batch, field: keyof BatchFields, arriving: unknown): boolean {
  if (field === 'status')
    return STATUSES_BEST_FIRST.indexOf(arriving as BatchStatus) > STATUSES_BEST_FIRST.indexOf(batch.status);
  if (field === 'expiryDate') return (arriving as string) < batch.expiryDate;
  return isNewFailure(batch, field, arriving);
}
