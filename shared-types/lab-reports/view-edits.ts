import type { Batch } from '../batches/batch.ts';
import { failedTests, isNewFailure, nameTests, type LabTestName } from '../batches/lab-tests.ts';
import { isSame } from '../commands/edit.ts';
import { Refusal } from '../commands/refusal.ts';
import type { CommandTransaction } from '../commands/transaction.ts';
import { groupBy } from '../values/group-by.ts';
import { pick } from '../values/objects.ts';
import {
  blankReport,
  FIRST_REPORT_SUFFIX,
  reportBehind,
  reportOfTest,
  reportsOf,
  showing,
} from './batch-view.ts';
import {
  BLANK_REPORT,
  saysAnything,
  testsIn,
  VIEW_FIELDS,
  type LabReport,
  type ViewField,
} from './lab-report.ts';
import { saveReports } from './save-reports.ts';

type View = Pick<Batch, ViewField>;

/** Changes to one report, or the fields of a new one. */
export interface ReportChange {
  report: LabReport | undefined;
  changes: Partial<View>;
}

/** What must happen to a batch's reports for its own lab fields to go from `shown` to `wanted`. */
export function reportChangesFor(held: readonly LabReport[], shown: View, wanted: View): ReportChange[] {
  const fields = VIEW_FIELDS.filter((field) => !isSame(wanted[field], shown[field]));
  if (fields.includes('coaFile') && isFirstCoa(held, wanted))
    return [
      { report: undefined, changes: pick(wanted, 'labName', 'labReportNumber', 'labResultsDate', ...fields) },
    ];
  return [...groupBy(fields, (field) => reportBehind(held, field))].flatMap(
    ([report, own]): ReportChange[] => {
      if (report) return [{ report, changes: pick(wanted, ...own) }];
      return saysAnything(wanted) ? [{ report, changes: pick(wanted, 'labName', ...own) }] : [];
    },
  );
}

/** A file that brings the first purity or content does not replace that of an endotoxin report. */
function isFirstCoa(held: readonly LabReport[], wanted: View): boolean {
  const isMain = (test: LabTestName): boolean => test === 'purity' || test === 'netContent';
  const holder = reportBehind(held, 'coaFile');
  return (
    Boolean(wanted.coaFile && holder?.coaFile && testsIn(holder).length > 0) &&
    testsIn(wanted).some(isMain) &&
    !reportOfTest(held, 'purity') &&
    !reportOfTest(held, 'netContent')
  );
}

/** The failures that these changes would end without correcting them: another report's result would come forward. */
export function failuresPassedOver(
  batch: Batch,
  held: readonly LabReport[],
  changes: readonly ReportChange[],
): LabTestName[] {
  const edited = held.map((report) => ({
    ...report,
    ...changes.find((each) => each.report?.id === report.id)?.changes,
  }));
  const after = showing(batch, edited);
  const isCorrected = (test: LabTestName): boolean =>
    changes.some((each) => isSame(each.changes[test], after[test]));
  return failedTests(batch).filter((test) => !failedTests(after).includes(test) && !isCorrected(test));
}

export function flagKeptFailure(
  tx: CommandTransaction,
  { id, batchCode }: Batch,
  tests: LabTestName[],
): void {
  tx.flag({
    kind: 'conflict',
    topic: 'kept failure',
    table: 'batches',
    rowId: id,
    message: `Batch ${batchCode}: a change to its lab results would have put an earlier result in place of a failure of ${nameTests(tests)}, and was not made. Check its lab reports.`,
  });
}

/** Carries changes to a batch's own lab fields into the reports behind them. A new batch has no `before`. */
export async function saveThroughView(tx: CommandTransaction, batch: Batch, before?: Batch): Promise<Batch> {
  const shown = before ?? BLANK_REPORT;
  if (VIEW_FIELDS.every((field) => isSame(batch[field], shown[field]))) return batch;
  const held = before ? await reportsOf(tx, before) : [];
  let changes = reportChangesFor(held, shown, batch);
  if (changes.length === 0) return batch;

  const passedOver = before ? failuresPassedOver(before, held, changes) : [];
  if (passedOver.length > 0) {
    const message = `This would put an earlier result in place of the failure of ${nameTests(passedOver)}. Add a retest as a lab report of its own, or withdraw the report that failed`;
    if (tx.phase === 'entry') throw new Refusal('invalid', message);
    flagKeptFailure(tx, batch, passedOver);
    const failures = VIEW_FIELDS.filter((field) => isNewFailure(shown, field, batch[field]));
    changes = reportChangesFor(held, shown, { ...shown, ...pick(batch, ...failures) });
  }
  const id = held.length === 0 ? batch.id + FIRST_REPORT_SUFFIX : tx.nextId();
  const reports = changes.map((each) => ({
    ...(each.report ?? blankReport(batch, id, held.length + 1, tx.at)),
    ...each.changes,
  }));
  return saveReports(tx, batch, held, reports);
}
