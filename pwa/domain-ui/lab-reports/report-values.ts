import { VIEW_FIELDS, type ReportFields, type ViewField } from '#shared-types/lab-reports/lab-report.ts';
import { pick } from '#shared-types/values/objects.ts';
import { batchValuesOf, FIELD_READERS, type BatchValues } from '../batch-form/batch-values.ts';

/** A lab report as its form holds it. */
export type ReportValues = Pick<BatchValues, ViewField> & { printedLot: string };

export const REPORT_READERS = pick(FIELD_READERS, ...VIEW_FIELDS);

export function reportValuesOf(report: ReportFields): ReportValues {
  return { ...pick(batchValuesOf(report), ...VIEW_FIELDS), printedLot: report.printedLot };
}
