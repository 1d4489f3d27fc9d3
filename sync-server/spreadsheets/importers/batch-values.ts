import { plainFieldsIn, type BatchFields } from '#shared-types/batches/batch-fields.ts';
import type { Batch } from '#shared-types/batches/batch.ts';
import {
  failedTests,
  LAB_TEST_LABELS,
  LAB_TESTS,
  labOutcome,
  NOT_TESTED,
  type LabTest,
  type LabTestName,
} from '#shared-types/batches/lab-tests.ts';
import { isSame } from '#shared-types/commands/edit.ts';
import type { Limits } from '#shared-types/lab-reports/limits.ts';
import { isPassOutsideLimit, markOf, passRefusal } from '#shared-types/lab-reports/marks.ts';
import { outcomeOf, saysNothing } from '../cells/read-cell.ts';
import type { Findings } from '../findings.ts';
import type { FileRow } from '../reading/read-rows.ts';
import { saysTheSame } from './updates.ts';

/** The fields that a row gives. Half of a lab test is completed from the stored batch. */
export function batchFieldsIn(
  values: FileRow<'batches'>,
  stored: Batch | undefined,
  limits: Limits,
  findings: Findings,
): Partial<BatchFields> {
  const fields = plainFieldsIn(values);
  for (const test of LAB_TESTS) fields[test] = labTestIn(values, test, stored?.[test], limits, findings);
  return fields;
}

function labTestIn(
  values: FileRow<'batches'>,
  test: LabTestName,
  stored: LabTest | undefined,
  limits: Limits,
  findings: Findings,
): LabTest | undefined {
  const given = values[`${test}Result`];
  const isVerdictWord = given !== undefined && /^(pass(ed)?|fail(ed)?)$/i.test(given);
  const outcome = values[`${test}Pass`] ?? (isVerdictWord ? outcomeOf(given) : undefined);
  const isAsStored = given === undefined || saysTheSame(given, stored?.result);
  const result = (isAsStored ? stored?.result : given) ?? '';
  if (outcome === 'passed') {
    const passed = { result, pass: true };
    if (isSame(passed, stored) || !isPassOutsideLimit(test, passed, limits)) return passed;
    findings.problem({
      row: values.row,
      column: `${test}Result`,
      message: `${passRefusal(test, result, limits).message}.`,
    });
    return undefined;
  }
  const unpassed = { result, pass: false };
  const hasResult = labOutcome(unpassed) === 'failed';
  // With no result text, a test that did not pass would read as not tested.
  if (outcome === 'failed') return hasResult ? unpassed : { result: 'Failed', pass: false };
  if (given === undefined) return undefined;
  if (outcome === 'no') return unpassed;
  if (isAsStored) return undefined;
  // "Pending" in an old file takes away no result that has come since.
  if (!hasResult)
    return saysNothing(given) || labOutcome(stored ?? NOT_TESTED) !== 'untested' ? undefined : unpassed;
  const mark = markOf(test, result, limits);
  if (mark) return { result, pass: mark === 'passed' };
  const label = LAB_TEST_LABELS[test];
  findings.problem({
    row: values.row,
    column: `${test}Pass`,
    message: `Customers are told whether “${given}” passed. Write passed or failed in a “${label} outcome” column.`,
  });
  return undefined;
}

/** Bad news about a batch is withdrawn only by a person who is looking at that batch. */
export function whyFileMayNot(
  field: keyof BatchFields,
  stored: Batch,
  wanted: Partial<BatchFields>,
): string | undefined {
  const failed: string[] = failedTests(stored);
  if (failed.includes(field)) return 'a file never overwrites a failed test';
  if (field !== 'status' || wanted.status === 'rejected') return undefined;
  return stored.status === 'rejected' || stored.status === 'expired'
    ? 'a file never brings back a rejected or expired batch'
    : undefined;
}
