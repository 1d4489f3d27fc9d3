import { z } from 'zod';
import { BATCH_DEFAULTS, BATCH_LABELS, batchFields } from '../batches/batch-fields.ts';
import { LAB_TESTS, labOutcome, type LabTestName } from '../batches/lab-tests.ts';
import { formatDate } from '../values/calendar-date.ts';
import { instant, rowBasics, rowId, text } from '../values/fields.ts';
import { pick } from '../values/objects.ts';
import { limitsField } from './limits.ts';

/** The fields of a batch that are a view of its reports. A report has them under the same names. */
export const VIEW_FIELDS = [
  'labName',
  'labReportNumber',
  'labResultsDate',
  'labResultsUrl',
  ...LAB_TESTS,
  'coaFile',
] as const;
export type ViewField = (typeof VIEW_FIELDS)[number];

export const reportFields = z.object({
  ...pick(batchFields.shape, ...VIEW_FIELDS),
  /** As the report prints it, which need not be the batch's code or its supplier's lot. */
  printedLot: text('Lot', 100),
});
export type ReportFields = z.infer<typeof reportFields>;

export const BLANK_REPORT: ReportFields = { ...pick(BATCH_DEFAULTS, ...VIEW_FIELDS), printedLot: '' };
export const REPORT_LABELS = { ...pick(BATCH_LABELS, ...VIEW_FIELDS), printedLot: 'Lot' };

export const labReportRow = z.object({
  ...rowBasics,
  batchId: rowId,
  /** Counts its batch's reports as they were added, from 1. */
  sequence: z.number(),
  ...reportFields.shape,
  /** For each result that a limit could judge, that limit as it then stood. */
  limits: limitsField,
  withdrawnAt: instant.nullable(),
});
export type LabReport = z.infer<typeof labReportRow>;

export function isStanding({ withdrawnAt }: LabReport): boolean {
  return withdrawnAt === null;
}

export function testsIn(report: Pick<ReportFields, LabTestName>): LabTestName[] {
  return LAB_TESTS.filter((test) => labOutcome(report[test]) !== 'untested');
}

/** A lab's name alone says only where the samples went. */
export function saysAnything(fields: Pick<ReportFields, ViewField>): boolean {
  const { coaFile, labReportNumber, labResultsDate, labResultsUrl } = fields;
  return (
    [coaFile, labReportNumber, labResultsDate, labResultsUrl].some(Boolean) ||
    LAB_TESTS.some((test) => fields[test].result !== '' || fields[test].pass)
  );
}

/** By report date, with the undated last. */
export function newestFirst(a: LabReport, b: LabReport): number {
  return (b.labResultsDate ?? '').localeCompare(a.labResultsDate ?? '') || b.sequence - a.sequence;
}

/** "report EX-104", "the report of 03/01/2026", "the undated report" */
export function nameReport({ labReportNumber, labResultsDate }: ReportFields): string {
  if (labReportNumber) return `report ${labReportNumber}`;
  return labResultsDate ? `the report of ${formatDate(labResultsDate)}` : 'the undated report';
}
