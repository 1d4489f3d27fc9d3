import type { BatchFields } from '#shared-types/batches/batch-fields.ts';
import { NOT_TESTED, type LabTestName } from '#shared-types/batches/lab-tests.ts';
import { addDays, type CalendarDate } from '#shared-types/values/calendar-date.ts';
import type { BatchPlan, Product } from './catalogue.ts';
import { LAB_DAYS } from './sales.ts';
import type { SeededRandom } from './seeded-random.ts';

export type LabWork = Pick<BatchFields, LabTestName | 'labName' | 'labReportNumber'> &
  Record<'labDispatchDate' | 'labReceiveDate' | 'labResultsDate', CalendarDate>;

type Dispatch = Pick<LabWork, 'labName' | 'labDispatchDate' | 'labReceiveDate'>;

export function dispatchOf(arrivedOn: CalendarDate): Dispatch {
  return {
    labName: 'Example Analytical Laboratory',
    labDispatchDate: addDays(arrivedOn, 1),
    labReceiveDate: addDays(arrivedOn, 3),
  };
}

export function labReportOf(
  { dose, doseUnit }: Product,
  { hasFailed }: BatchPlan,
  arrivedOn: CalendarDate,
  random: SeededRandom,
): LabWork {
  const isPure = !hasFailed;
  return {
    ...dispatchOf(arrivedOn),
    labResultsDate: addDays(arrivedOn, LAB_DAYS - 1),
    labReportNumber: `EX-${random.between(10_000, 99_999)}`,
    purity: { result: `${(random.between(9910, 9985) / 100 - (isPure ? 0 : 6)).toFixed(2)}%`, pass: isPure },
    netContent: {
      result: `${((dose * random.between(1002, 1045)) / 1000).toFixed(2)} ${doseUnit}`,
      pass: true,
    },
    endotoxin: NOT_TESTED,
    heavyMetal: { result: 'Not detected', pass: true },
  };
}

/** The lab reports endotoxin apart, a day later. */
export function endotoxinReportAfter(first: LabWork): LabWork & Pick<BatchFields, 'labResultsUrl'> {
  return {
    ...first,
    labReportNumber: `${first.labReportNumber}E`,
    labResultsUrl: `https://lab.example/reports/${first.labReportNumber}E`,
    labResultsDate: addDays(first.labResultsDate, 1),
    purity: NOT_TESTED,
    netContent: NOT_TESTED,
    endotoxin: { result: '< 0.5 EU/vial', pass: true },
    heavyMetal: NOT_TESTED,
  };
}
