import { LAB_TESTS, labOutcome, type LabTestName } from '#shared-types/batches/lab-tests.ts';
import type { Limits } from '#shared-types/lab-reports/limits.ts';
import type { Certificate } from '../../certificates/certificate.ts';
import type { PickedFile } from '../../data/files.ts';
import { remarked, type LabTestValue } from '../../domain-ui/lab-reports/lab-test-value.ts';
import type { ReportValues } from '../../domain-ui/lab-reports/report-values.ts';

type Tests = Record<LabTestName, LabTestValue>;

/** The form as a certificate fills it in. The lab's own mark counts as a person's would. */
export function valuesFrom(
  certificate: Certificate,
  file: PickedFile | undefined,
  limits: Limits,
): ReportValues {
  const test = (name: LabTestName, read: string | null): LabTestValue => {
    const result = read ?? '';
    const isDone = labOutcome({ result, pass: false }) !== 'untested';
    const chosen = (isDone && certificate.marks[name]) || 'untested';
    return { result, chosen, outcome: chosen };
  };
  const tests: Tests = {
    purity: test('purity', certificate.purityText),
    netContent: test('netContent', certificate.netContentText),
    endotoxin: test('endotoxin', certificate.endotoxin),
    heavyMetal: test('heavyMetal', certificate.heavyMetals),
  };
  return {
    ...markedBy(limits, tests),
    labName: certificate.lab ?? '',
    labReportNumber: certificate.reportNumber ?? '',
    labResultsDate: certificate.reportDate ?? '',
    labResultsUrl: certificate.verifyUrl ?? '',
    printedLot: certificate.lot ?? '',
    coaFile: file ?? null,
  };
}

/** Another batch has other limits. */
export function markedBy(limits: Limits, tests: Tests): Tests {
  return Object.fromEntries(
    LAB_TESTS.map((name) => [name, remarked(name, tests[name], tests[name].result, limits)]),
  ) as Tests;
}
