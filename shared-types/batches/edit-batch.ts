import { defineCommand } from '../commands/command.ts';
import { clashNotice, editInput, keepEditOfDeleted, mergeEdit, type EditTarget } from '../commands/edit.ts';
import { isLive } from '../commands/row-source.ts';
import { mustGet, type CommandStore } from '../commands/store.ts';
import { askAboutFailedTests, withholdApproval } from './approval.ts';
import {
  BATCH_LABELS,
  batchFields,
  expiresBeforeMade,
  refuseImpossibleDates,
  type Batch,
  type BatchFields,
  type BatchStatus,
} from './batch.ts';
import { failedTests, LAB_TESTS, labOutcome, type LabTest } from './lab-tests.ts';

const STATUSES_BEST_FIRST: BatchStatus[] = ['approved', 'testing', 'pending', 'expired', 'rejected'];

export const editBatch = defineCommand({
  name: 'batches.edit',
  title: 'Edit a batch',
  input: editInput(batchFields),
  async run(store, edit) {
    const batch = await mustGet(store, 'batches', edit.id);
    const target: EditTarget<BatchFields> = {
      table: 'batches',
      title: `Batch ${batch.batchCode}`,
      labels: BATCH_LABELS,
      editCommand: 'batches.edit',
      prefersArriving: (field, arriving) => isMoreCautious(batch, field, arriving),
    };
    if (!isLive(batch)) return keepEditOfDeleted(store, edit, target, 'batches.restore');

    const merged = mergeEdit(store, batch, edit, target);
    if (store.phase === 'entry') refuseImpossibleDates(merged);
    else if (expiresBeforeMade(merged)) {
      // Each edit was sound alone. The earlier expiry stays, and the manufacture date gives way to it.
      const kept = batch.manufactureDate <= merged.expiryDate ? batch.manufactureDate : merged.expiryDate;
      store.flag(clashNotice(target, batch.id, 'manufactureDate', [kept, merged.manufactureDate]));
      merged.manufactureDate = kept;
    }
    store.put('batches', guardApproval(store, batch, merged));
  },
});

/** Where the verdict is at stake, the same value wins whichever edit arrives first. */
function isMoreCautious(batch: Batch, field: keyof BatchFields, arriving: unknown): boolean {
  if (field === 'status')
    return STATUSES_BEST_FIRST.indexOf(arriving as BatchStatus) > STATUSES_BEST_FIRST.indexOf(batch.status);
  if (field === 'expiryDate') return (arriving as string) < batch.expiryDate;
  const test = LAB_TESTS.find((name) => name === field);
  return (
    test !== undefined && labOutcome(arriving as LabTest) === 'failed' && labOutcome(batch[test]) !== 'failed'
  );
}

function guardApproval(store: CommandStore, before: Batch, after: Batch): Batch {
  const failed = failedTests(after);
  const isNewPairing =
    before.status !== 'approved' || failed.some((name) => !failedTests(before).includes(name));
  if (after.status !== 'approved' || failed.length === 0 || !isNewPairing) return after;
  // Only a person who was shown both the approval and these very failures has agreed to the pair.
  const agreedTo = String(store.asSeen('approvedDespite', failed.join()) ?? '').split(',');
  if (!failed.every((name) => agreedTo.includes(name))) return withholdApproval(store, after);
  askAboutFailedTests(store, after);
  return after;
}
