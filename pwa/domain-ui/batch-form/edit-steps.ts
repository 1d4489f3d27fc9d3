import type { BatchFields } from '#shared-types/batches/batch-fields.ts';
import type { Batch } from '#shared-types/batches/batch.ts';
import { editBatch } from '#shared-types/batches/edit-batch.ts';
import { editOf } from '#shared-types/commands/edit.ts';
import { stepOf, type Step } from '#shared-types/commands/steps.ts';
import { addReport, editReport } from '#shared-types/lab-reports/commands.ts';
import { VIEW_FIELDS, type LabReport, type ReportFields } from '#shared-types/lab-reports/lab-report.ts';
import { reportChangesFor } from '#shared-types/lab-reports/view-edits.ts';
import { pick } from '#shared-types/values/objects.ts';
import { newId } from '#shared-types/values/random.ts';

/**
 * The commands of one Edit Batch form. Its lab fields go to the very reports that it showed, since by the time they
 * reach the server the batch may show another tablet's.
 */
export function editSteps(
  shown: Batch,
  reports: LabReport[],
  wanted: BatchFields,
  withInventory: boolean,
): Step[] {
  const about = `Batch ${shown.batchCode}`;
  const steps = reportChangesFor(reports, shown, wanted).map(({ report, changes }) =>
    report
      ? stepOf(editReport, editOf<ReportFields>({ ...report, stamps: shown.stamps }, changes), about)
      : stepOf(addReport, { ...changes, id: newId(), batchId: shown.id }, about),
  );
  // A batch keeps a lab's name of its own, for when no report gives one.
  const labName = steps.length > 0 && wanted.labName !== '' ? shown.labName : wanted.labName;
  const edit = editOf<BatchFields>(shown, { ...wanted, ...pick(shown, ...VIEW_FIELDS), labName });
  if (steps.length > 0 && Object.keys(edit.changes).length === 0) return steps;
  const own = stepOf(editBatch, { ...edit, withInventory }, about);
  // An approval may need the new COA. Any other status goes first, so that the batch is never green in between.
  return wanted.status === 'approved' ? [...steps, own] : [own, ...steps];
}
