import { z } from 'zod';
import { askAboutResults } from '../batches/batch-questions.ts';
import type { Batch } from '../batches/batch.ts';
import { getOrRestoreBatch } from '../batches/delete-batch.ts';
import { failedTests, isNewFailure, LAB_TESTS, nameTests, type LabTestName } from '../batches/lab-tests.ts';
import { flagUnseenFailure } from '../batches/unfit-items.ts';
import { defineCommand } from '../commands/command.ts';
import { editInput, editOf, isSame, mergeEdit, type EditTarget } from '../commands/edit.ts';
import { Refusal } from '../commands/refusal.ts';
import { including, stampedBy, stampsField, type Stamps } from '../commands/stamps.ts';
import { mustBeNew, mustGet, mustGetEvenDeleted, type CommandTransaction } from '../commands/transaction.ts';
import { rowId } from '../values/fields.ts';
import { pick, withDefaults } from '../values/objects.ts';
import { blankReport, FIRST_REPORT_SUFFIX, reportsOf } from './batch-view.ts';
import {
  isStanding,
  nameReport,
  REPORT_LABELS,
  reportFields,
  saysAnything,
  testsIn,
  type LabReport,
  type ReportFields,
} from './lab-report.ts';
import { saveReports } from './save-reports.ts';
import { failuresPassedOver, flagKeptFailure } from './view-edits.ts';

export const addReport = defineCommand({
  name: 'labReports.add',
  title: 'Add a lab report',
  input: reportFields.partial().extend({ id: rowId, batchId: rowId }),
  async run(tx, input) {
    await mustBeNew(tx, 'labReports', input.id);
    const batch = await getOrRestoreBatch(tx, input.batchId, 'a lab report was added to it');
    const held = await reportsOf(tx, batch);
    const report = withDefaults(blankReport(batch, input.id, held.length + 1, tx.at), input) as LabReport;
    if (!saysAnything(report))
      throw new Refusal('invalid', 'A lab report needs a file, a result, a number, a date or a link');
    await askAboutResults(tx, batch, report);
    const shown = await save(tx, { batch, held, report }, testsIn(report));
    const hidden = testsIn(report).filter((test) => !isSame(shown[test], report[test]));
    if (hidden.length > 0)
      tx.ask(
        report.labResultsDate === null
          ? `This report has no date, so it counts as the oldest. Customers will go on seeing another result for ${nameTests(hidden)}.`
          : `Another report of ${nameTests(hidden)} is newer, or failed on the same day. Customers will go on seeing that result.`,
      );
  },
});

export const editReport = defineCommand({
  name: 'labReports.edit',
  title: 'Edit a lab report',
  input: editInput(reportFields),
  async run(tx, edit) {
    const found = await findReport(tx, edit.id);
    const { batch, report: before } = found;
    const target: EditTarget<ReportFields> = {
      table: 'labReports',
      title: `Batch ${batch.batchCode}, ${nameReport(before)}`,
      labels: REPORT_LABELS,
      crossed: crossedTests(tx, batch, edit.stamps),
      prefersArriving: (field, arriving) => isNewFailure(before, field, arriving),
    };
    let report = mergeEdit(tx, before, edit, target);
    await askAboutResults(tx, batch, report, before);
    const changes = editOf<ReportFields>(before, report).changes;
    const passedOver = failuresPassedOver(batch, found.held, [{ report: before, changes }]);
    if (passedOver.some((test) => target.crossed?.includes(test))) {
      report = { ...report, ...pick(before, 'labResultsDate', ...passedOver) };
      flagKeptFailure(tx, batch, passedOver);
    } else if (passedOver.length > 0)
      tx.ask(
        `Customers will see another report’s result in place of the failure of ${nameTests(passedOver)}. For a retest, add a report.`,
      );
    if (!isStanding(report) && failedTests(report).some((test) => !failedTests(before).includes(test))) {
      report = { ...report, withdrawnAt: null };
      flagKeptReport(tx, batch, report);
    } else if (!isStanding(report)) flagWithdrawnEdit(tx, batch, report);
    await save(
      tx,
      { ...found, report },
      LAB_TESTS.filter((test) => edit.changes[test]),
    );
  },
});

export const withdrawReport = defineCommand({
  name: 'labReports.withdraw',
  title: 'Withdraw a lab report',
  input: z.object({ id: rowId, stamps: stampsField.optional() }),
  async run(tx, { id, stamps }) {
    const found = await findReport(tx, id);
    const { batch, report } = found;
    const crossed = crossedTests(tx, batch, stamps);
    if (!isStanding(report)) return;
    if (failedTests(report).some((test) => crossed.includes(test))) return flagKeptReport(tx, batch, report);
    if (testsIn(report).some((test) => crossed.includes(test))) flagWithdrawnEdit(tx, batch, report);
    await save(tx, { ...found, report: { ...report, withdrawnAt: tx.at } }, testsIn(report));
  },
});

export const restoreReport = defineCommand({
  name: 'labReports.restore',
  title: 'Restore a lab report',
  input: z.object({ id: rowId }),
  async run(tx, { id }) {
    const found = await findReport(tx, id);
    await save(tx, { ...found, report: { ...found.report, withdrawnAt: null } }, testsIn(found.report));
  },
});

export const labReportCommands = [addReport, editReport, withdrawReport, restoreReport];

interface ReportOfBatch {
  batch: Batch;
  /** All the batch's reports, before the command. */
  held: LabReport[];
  report: LabReport;
}

async function findReport(tx: CommandTransaction, id: string): Promise<ReportOfBatch> {
  const batchId = id.endsWith(FIRST_REPORT_SUFFIX)
    ? id.slice(0, -FIRST_REPORT_SUFFIX.length)
    : (await mustGetEvenDeleted(tx, 'labReports', id)).batchId;
  const batch = await mustGet(tx, 'batches', batchId);
  const held = await reportsOf(tx, batch);
  return {
    batch,
    held,
    report: held.find((each) => each.id === id) ?? (await mustGetEvenDeleted(tx, 'labReports', id)),
  };
}

/** A test is guarded on the batch, whichever of its reports is written. */
function crossedTests(tx: CommandTransaction, batch: Batch, shown: Stamps | undefined): string[] {
  return tx.crossed(including(LAB_TESTS, batch.stamps), shown);
}

async function save(
  tx: CommandTransaction,
  { batch, held, report }: ReportOfBatch,
  written: LabTestName[],
): Promise<Batch> {
  const shown = await saveReports(tx, batch, held, [report]);
  const tests = LAB_TESTS.filter((test) => written.includes(test) || !isSame(shown[test], batch[test]));
  tx.put('batches', { ...shown, stamps: stampedBy(tx.commandId, batch.stamps, tests) });
  flagUnseenFailure(tx, batch, shown);
  return shown;
}

/** A failure is not withdrawn by someone who had not seen it, whichever of the two arrives first. */
function flagKeptReport(tx: CommandTransaction, batch: Batch, report: LabReport): void {
  tx.flag({
    kind: 'conflict',
    table: 'batches',
    rowId: batch.id,
    message: `Batch ${batch.batchCode}: ${nameReport(report)} was withdrawn on one device while its results changed on another. It failed ${nameTests(failedTests(report))}, so it stays.`,
    fixes: [{ label: 'Withdraw it', steps: [{ name: withdrawReport.name, input: { id: report.id } }] }],
  });
}

/** What was entered meanwhile is in the withdrawn report, where its author would not look for it. */
function flagWithdrawnEdit(tx: CommandTransaction, batch: Batch, report: LabReport): void {
  tx.flag({
    kind: 'conflict',
    table: 'batches',
    rowId: batch.id,
    message: `Batch ${batch.batchCode}: ${nameReport(report)} was withdrawn on one device while lab results changed on another. Customers see nothing that it holds.`,
    fixes: [{ label: 'Restore it', steps: [{ name: restoreReport.name, input: { id: report.id } }] }],
  });
}
