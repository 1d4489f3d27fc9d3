import type { Batch } from '../batches/batch.ts';
import { LAB_TESTS, labOutcome, type LabTestName } from '../batches/lab-tests.ts';
import type { RowSource } from '../commands/row-source.ts';
import { addDays, dateIn } from '../values/calendar-date.ts';
import { pick } from '../values/objects.ts';
import {
  BLANK_REPORT,
  isStanding,
  newestFirst,
  saysAnything,
  testsIn,
  VIEW_FIELDS,
  type LabReport,
  type ViewField,
} from './lab-report.ts';

export const FIRST_REPORT_SUFFIX = ':report';

export function blankReport(batch: Batch, id: string, sequence: number, createdAt: string): LabReport {
  return {
    ...BLANK_REPORT,
    id,
    createdAt,
    deletedAt: null,
    batchId: batch.id,
    sequence,
    limits: {},
    withdrawnAt: null,
  };
}

/**
 * A batch's reports, newest first, given those that are stored. Release 1.0 stored none, so the results on such a
 * batch are its first report, on a server and on a tablet alike. It is stored when the batch's reports first change.
 */
export function reportsAmong(batch: Batch, stored: readonly LabReport[]): LabReport[] {
  if (stored.length > 0 || !saysAnything(batch)) return [...stored].sort(newestFirst);
  return [
    {
      ...blankReport(batch, batch.id + FIRST_REPORT_SUFFIX, 1, batch.createdAt),
      ...pick(batch, ...VIEW_FIELDS),
    },
  ];
}

export async function reportsOf(source: RowSource, batch: Batch): Promise<LabReport[]> {
  return reportsAmong(batch, await source.findBy('labReports', 'batchId', batch.id));
}

/** The report whose result for a test stands: the newest. Only a later date overrides a failure. */
export function reportOfTest(reports: readonly LabReport[], test: LabTestName): LabReport | undefined {
  const tested = reports.filter((each) => isStanding(each) && testsIn(each).includes(test)).sort(newestFirst);
  const failures = tested.filter((each) => labOutcome(each[test]) === 'failed');
  const newest = tested.find(
    (each) => failures.includes(each) || !failures.some((failure) => isPostdated(each, failure)),
  );
  return failures.find((each) => each.labResultsDate === newest?.labResultsDate) ?? newest;
}

/** Its date was still to come when both reports were on file, so it is a slip. The extra day allows for time zones. */
function isPostdated({ labResultsDate, createdAt }: LabReport, other: LabReport): boolean {
  const bothOnFile = createdAt > other.createdAt ? createdAt : other.createdAt;
  return labResultsDate !== null && labResultsDate > addDays(dateIn('UTC', bothOnFile), 1);
}

/**
 * The report that a field of the batch shows, and that an edit of the field changes. The lab, number and date are
 * those of the report that gives the purity, so that an endotoxin report does not take the COA's place.
 */
export function reportBehind(reports: readonly LabReport[], field: ViewField): LabReport | undefined {
  const standing = reports.filter(isStanding).sort(newestFirst);
  const main = reportOfTest(standing, 'purity') ?? reportOfTest(standing, 'netContent') ?? standing[0];
  if (field === 'coaFile' || field === 'labResultsUrl')
    return [main, ...standing].find((each) => each?.[field]) ?? main;
  const test = LAB_TESTS.find((name) => name === field);
  return (test && reportOfTest(standing, test)) ?? main;
}

/** The batch with its fields brought into line with its reports. */
export function showing(batch: Batch, reports: readonly LabReport[]): Batch {
  const view = VIEW_FIELDS.map((field) => [field, (reportBehind(reports, field) ?? BLANK_REPORT)[field]]);
  const shown = { ...batch, ...(Object.fromEntries(view) as Pick<Batch, ViewField>) };
  return { ...shown, labName: shown.labName || batch.labName };
}
